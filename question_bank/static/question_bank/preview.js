/* Keeps a preview's open panels open while it is redrawn. */
(() => {
  "use strict";
  const open = new Set();
  document.addEventListener(
    "toggle",
    ({ target }) => target.dataset.remember && open[target.open ? "add" : "delete"](target.dataset.remember),
    true,
  );
  document.addEventListener("htmx:afterSwap", () => {
    for (const panel of document.querySelectorAll("[data-remember]")) panel.open = open.has(panel.dataset.remember);
  });
})();
