import mimetypes
from unittest.mock import MagicMock

from companion.classroom.page.server import make_app


def test_files_keep_their_types_whatever_the_windows_registry_says():
    kinds = {"page.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in kinds:
        mimetypes.add_type("text/plain", name[name.index(".") :])
    app = make_app(MagicMock())
    with app.test_request_context():
        for name, kind in kinds.items():
            with app.send_static_file(name) as response:
                assert response.mimetype == kind
