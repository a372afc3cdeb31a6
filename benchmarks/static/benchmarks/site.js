// Menus, copy buttons, and the key for the search box.

const openMenus = () => document.querySelectorAll("[data-menu][open]");

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    // Clicking a menu's text focuses the page's main part, which holds the menu.
    for (const menu of openMenus())
      menu.open = menu.contains(target) || (type === "focusin" && target.contains(menu));
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  } else if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[data-find]")?.focus();
  }
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    button.focus(); // Safari would not, and the label returns with the blur.
    const text = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from sites without TLS.
      getSelection().selectAllChildren(text);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}
