/* Puts the Ace editor over each textarea[data-editor]. The textarea stays the form's field, and is kept up to date. */
(() => {
  "use strict";
  const PLAIN = "nestmark.plainEditor";
  ace.config.set("useStrictCSP", true);

  function enhance(field) {
    const box = field.closest(".code-box");
    const host = document.createElement("div");
    field.after(host);
    const editor = ace.edit(host, {
      value: field.value,
      useWorker: false,
      mode: `ace/mode/${field.dataset.editor}`,
      tabSize: field.dataset.editor === "python" ? 4 : 2,
      readOnly: field.readOnly,
      minLines: field.readOnly ? 3 : field.rows,
      maxLines: Math.max(field.rows, 40),
      wrap: field.wrap !== "off",
      showPrintMargin: false,
      showFoldWidgets: false,
      newLineMode: "unix",
      enableKeyboardAccessibility: true,
      textInputAriaLabel: field.dataset.label,
    });
    editor.setTheme({ cssClass: "ace-nestmark" });

    let copying = false;
    editor.on("change", () => {
      if (copying) return;
      field.value = editor.getValue();
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const copyIn = () => {
      copying = true;
      if (editor.getValue() !== field.value) editor.setValue(field.value, -1);
      copying = false;
    };
    field.addEventListener("input", copyIn);
    // A chosen file is sent instead of the text, so a later edit lets go of it.
    field.addEventListener("input", () => box.querySelectorAll("[type=file]").forEach((file) => (file.value = "")));

    const tools = Object.assign(document.createElement("span"), { className: "code-tools" });
    const keys = Object.assign(document.createElement("span"), { textContent: "Esc, then Tab, leaves the editor" });
    const toggle = Object.assign(document.createElement("button"), { type: "button", className: "button quiet small" });
    tools.append(keys, toggle);
    box.querySelector(".code-bar").append(tools);
    function usePlain(plain) {
      field.hidden = !plain;
      host.hidden = keys.hidden = plain;
      toggle.textContent = plain ? "Use the code editor" : "Use a plain text box";
      editor.resize();
    }
    toggle.addEventListener("click", () => {
      localStorage.setItem(PLAIN, field.hidden);
      usePlain(field.hidden);
    });
    // On a touch screen the browser's own text box selects and scrolls better.
    usePlain(JSON.parse(localStorage.getItem(PLAIN)) ?? matchMedia("(pointer: coarse)").matches);

    const languages = [...box.querySelectorAll("[data-starter]")];
    for (const language of languages) {
      language.addEventListener("change", () => {
        editor.setOptions({ mode: `ace/mode/${language.value}`, tabSize: language.value === "python" ? 4 : 2 });
        const untouched = ["", ...languages.map((each) => each.dataset.starter.trim())].includes(field.value.trim());
        if (untouched) editor.setValue(language.dataset.starter, -1);
      });
    }

    field.addEventListener("nestmark:line", ({ detail: line }) => {
      usePlain(false);
      editor.gotoLine(line);
      editor.focus();
    });
    field.addEventListener("nestmark:problems", ({ detail: problems }) => {
      editor.session.setAnnotations(problems.map(({ line, text }) => ({ row: line - 1, text, type: "error" })));
    });
  }

  htmx.onLoad((root) => root.querySelectorAll(".code-box:not(:has(.ace_editor)) [data-editor]").forEach(enhance));
})();
