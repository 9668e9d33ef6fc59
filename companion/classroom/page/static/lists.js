"use strict";

// The check page works without this, but then shows another choice only after a button is pressed.
document.querySelectorAll("#check").forEach((form) => {
  const sheet = form.querySelector(".sheet"), chosen = sheet.querySelector("th.chosen");
  new ResizeObserver(() => {
    if (sheet.scrollLeft || !chosen || chosen.offsetLeft + chosen.offsetWidth <= sheet.clientWidth) return;
    sheet.scrollLeft = chosen.offsetLeft - sheet.querySelector("th").offsetWidth;
  }).observe(sheet);

  form.addEventListener("change", ({ target }) => {
    if (target.matches("select")) form.requestSubmit(document.getElementById("again"));
  });

  form.addEventListener("input", ({ target }) => {
    // Whoever types a name in a row wants that child.
    if (target.matches(".kept > input")) target.parentNode.querySelector("[type=checkbox]").checked = !!target.value.trim();
    const typed = form.elements.names.value.split("\n").filter((line) => line.trim()).length;
    const count = sheet.querySelectorAll("tbody :checked").length + typed, heading = document.getElementById("count");
    heading.textContent = heading.dataset[count === 1 ? "one" : "many"].replace(/\d+/, count);
  });
});
