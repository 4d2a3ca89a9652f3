/* Turns an ordering's menus into a list to rearrange, by buttons or by dragging. The menus stay the form's fields. */
(() => {
  "use strict";

  function button(text, label, action) {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: text, className: "button small" });
    if (label) made.setAttribute("aria-label", label);
    made.addEventListener("click", action);
    return made;
  }

  function enhance(ordering) {
    const list = ordering.querySelector(".options");
    const menus = [...ordering.querySelectorAll("select")];
    const rows = () => [...list.children];
    const status = Object.assign(document.createElement("span"), { className: "muted small" });
    status.setAttribute("role", "status");
    const keep = button("Use this order", "", () => {
      store();
      list.querySelector("button").focus();
    });

    function show() {
      const answered = new Set(menus.map((menu) => menu.value).filter(Boolean)).size === menus.length;
      if (answered) {
        menus.forEach((menu, place) => {
          const row = rows().find((each) => each.dataset.option === menu.value);
          if (list.children[place] !== row) list.children[place].before(row);
        });
      }
      ordering.classList.toggle("answered", answered);
      keep.hidden = answered;
      status.textContent = answered ? `Your order: ${rows().map((row) => row.firstElementChild.textContent).join(", ")}` : "Not answered yet.";
    }

    function store() {
      rows().forEach((row, place) => (menus[place].value = row.dataset.option));
      for (const type of ["input", "change"]) menus[0].dispatchEvent(new Event(type, { bubbles: true }));
    }

    const footer = Object.assign(document.createElement("p"), { className: "ordering-state" });
    footer.append(status);
    ordering.append(footer);
    ordering.querySelector(".places").hidden = true;
    ordering.addEventListener("input", show);
    show();
    if (ordering.hasAttribute("data-readonly")) return;
    footer.append(keep);

    let dragged = null;
    for (const row of rows()) {
      const letter = row.firstElementChild.textContent;
      // The neighbour moves, not the row, so that the button keeps the focus.
      row.append(
        button("↑", `Move ${letter} up`, () => (row.previousElementSibling && row.after(row.previousElementSibling), store())),
        button("↓", `Move ${letter} down`, () => (row.nextElementSibling && row.before(row.nextElementSibling), store())),
      );
      row.draggable = true;
      row.addEventListener("dragstart", () => (dragged = row).classList.add("dragged"));
      row.addEventListener("dragend", () => {
        row.classList.remove("dragged");
        dragged = null;
        store();
      });
      row.addEventListener("dragover", (event) => {
        if (!dragged) return;
        event.preventDefault();
        const { top, height } = row.getBoundingClientRect();
        if (row !== dragged) row[event.clientY < top + height / 2 ? "before" : "after"](dragged);
      });
    }
  }

  htmx.onLoad((root) => root.querySelectorAll(".ordering:not(:has(.ordering-state))").forEach(enhance));
})();
