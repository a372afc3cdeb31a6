// Keeps the panel of a suite's blocks in step with its form. The server does the counting.

const PAUSE = 400;

export function followBlocks(form) {
  const address = document.querySelector("[data-blocks-address]").dataset.blocksAddress;
  const typed = () => {
    const fields = [...new FormData(form)];
    return new URLSearchParams(fields.filter(([name]) => /^(blocks|csrf)/.test(name)));
  };
  // A form that comes back unsaved holds other blocks than the panel that came with it.
  let shown = "unsaved" in form.dataset ? "" : typed().toString();
  let timer;

  async function refresh() {
    const body = typed();
    if (body.toString() === shown) return;
    shown = body.toString();
    const reply = await fetch(address, { method: "POST", body }).catch(() => null);
    const html = reply?.ok && !reply.redirected && (await reply.text());
    if (html && body.toString() === shown) panel(form).outerHTML = html;
  }

  refresh();
  for (const type of ["input", "click", "keyup"]) {
    form.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(refresh, PAUSE);
    });
  }
}

// A new suite's page has no panels yet.
function panel(form) {
  if (!document.querySelector("[data-blocks]")) {
    const columns = form.closest(".columns");
    if (!columns.querySelector(".panels")) columns.insertAdjacentHTML("beforeend", '<div class="panels"></div>');
    const empty = '<section class="panel"><h2>What the blocks give</h2><div data-blocks></div></section>';
    columns.querySelector(".panels").insertAdjacentHTML("beforeend", empty);
  }
  return document.querySelector("[data-blocks]");
}
