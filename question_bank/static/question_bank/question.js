/* Makes answer widgets more pleasant: live reading, pasting into a grid, counting words. All work without it. */
(() => {
  "use strict";
  const PAUSE_MS = 250;
  const pending = new WeakMap();
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

  function readSoon(answer) {
    if (!answer.dataset.readingUrl) return;
    const last = pending.get(answer);
    clearTimeout(last?.timer);
    last?.request.abort();
    const request = new AbortController();
    pending.set(answer, { request, timer: setTimeout(() => read(answer, request.signal), PAUSE_MS) });
  }

  async function read(answer, signal) {
    if (!answer.isConnected) return;
    const body = new URLSearchParams({ part: answer.dataset.part, prefix: answer.dataset.prefix });
    const form = answer.closest("form");
    const fields = [...answer.querySelectorAll("[name]"), ...form.querySelectorAll("[name=csrfmiddlewaretoken], [data-with-reading]")];
    for (const field of fields) body.set(field.name, field.value);
    const reading = answer.querySelector(".reading");
    try {
      const reply = await fetch(answer.dataset.readingUrl, { method: "POST", body, signal, redirect: "error" });
      reading.innerHTML = reply.ok ? await reply.text() : "";
    } catch (error) {
      if (error.name === "AbortError") return;
      reading.replaceChildren();
    }
    spreadPaste(answer, reading.querySelector("[data-cells]")?.dataset.cells);
  }

  /* The server reads a paste, and sends back its cells if it fits the grid. */
  function spreadPaste(answer, cells) {
    if (!answer.hasAttribute("data-pasted")) return;
    answer.removeAttribute("data-pasted");
    const paste = answer.querySelector(".paste");
    if (!cells) {
      paste.open = true;
      return;
    }
    const values = JSON.parse(cells).flat();
    const inputs = answer.querySelectorAll(".matrix input");
    inputs.forEach((input, index) => (input.value = values[index]));
    paste.querySelector("textarea").value = "";
    changed(inputs[0]);
  }

  function countWords(essay) {
    const count = essay.parentElement.querySelector(".word-count");
    const words = essay.value.match(/\S+/g)?.length ?? 0;
    count.textContent = words === 1 ? "1 word" : `${words} words`;
    count.hidden = false;
  }

  document.addEventListener("input", ({ target }) => {
    const answer = target.closest(".answer");
    if (!answer) return;
    if (target.matches(".essay")) countWords(target);
    readSoon(answer);
  });

  // A paste is used instead of the grid, so typing in the grid lets go of it.
  document.addEventListener("beforeinput", ({ target }) => {
    if (target.matches(".matrix input:not([readonly])")) target.closest(".answer").querySelector(".paste textarea").value = "";
  });

  document.addEventListener("paste", (event) => {
    const cell = event.target.closest(".matrix input:not([readonly]), .paste textarea:not([readonly])");
    const answer = cell?.closest(".answer[data-reading-url]");
    if (!answer) return;
    const text = event.clipboardData.getData("text");
    if (cell.matches("input")) {
      if (!/[\n\t;[]|, |\d +[-−]?\d|^(c|matrix|rbind|cbind)\(/.test(text.trim())) return;
      event.preventDefault();
      const box = answer.querySelector(".paste textarea");
      box.value = text;
      changed(box);
    }
    answer.setAttribute("data-pasted", "");
  });

  document.addEventListener("keydown", (event) => {
    const cell = event.target.closest(".matrix td");
    const step = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
    const input = step && cell?.parentElement[step]?.cells[cell.cellIndex].querySelector("input");
    if (!input) return;
    event.preventDefault();
    input.select();
    input.focus();
  });

  document.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-insert]");
    if (!name) return;
    const input = name.closest(".answer").querySelector("input");
    input.setRangeText(name.dataset.insert, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    changed(input);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.closest(".program-picker")) localStorage.setItem("nestmark.program", target.value);
  });

  htmx.onLoad((root) => {
    root.querySelectorAll(".essay").forEach(countWords);
    // A keyboard can scroll only what it can reach.
    for (const block of root.querySelectorAll(".prose pre")) block.tabIndex = 0;
    const program = localStorage.getItem("nestmark.program");
    for (const radio of root.querySelectorAll(".program-picker input")) if (radio.value === program) radio.checked = true;
  });
})();
