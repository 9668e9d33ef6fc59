metadata:
  title: "Stage 3: socket 0 and its reader. The other eight are alike."

connectors:
  Pico:
    pins: [1]
    pinlabels: [GP0]
    show_pincount: false
  Rails:
    pins: [MISO, SCK, MOSI, GND, RST, 3V3]
    show_pincount: false
  Gate:
    type: 74HC125 number 1, gate 1
    pins: [1, 2, 3]
    pinlabels: [OE, A (in), Y (out)]
    notes: "Each chip: pin 14 to 3V3, pin 7 to GND,\nand 100 nF between them."
    show_pincount: false
  Socket:
    type: 8-pin header on the hub
    pinlabels: &reader [SDA, SCK, MOSI, MISO, IRQ, GND, RST, 3V3]
    notes: "10 kΩ from SDA to 3V3.\n10 kΩ from MISO to 3V3."
    show_pincount: false
  Reader:
    type: RC522 board
    pinlabels: *reader
    show_pincount: false

cables:
  W1: &wire {colors: [WH], show_name: false, show_wirecount: false}
  W2: {<<: *wire, colors: [WH, BU]}
  W3: {<<: *wire, colors: [BU]}
  W4: {<<: *wire, colors: [YE, GN, BK, VT, RD]}
  Lead: {colors: [WH, YE, GN, BU, BK, VT, RD], notes: 40 cm at most, show_wirecount: false}

connections:
  - [Pico: [GP0], W1: [1], Gate: [OE]]
  - [Rails: [MISO], W3: [1], Gate: [3]]
  - [Gate: [1, 2], W2: [1, 2], Socket: [SDA, MISO]]
  - [Rails: [SCK, MOSI, GND, RST, 3V3], W4: [1-5], Socket: [SCK, MOSI, GND, RST, 3V3]]
  - [Socket: &used [SDA, SCK, MOSI, MISO, GND, RST, 3V3], Lead: [1-7], Reader: *used]
