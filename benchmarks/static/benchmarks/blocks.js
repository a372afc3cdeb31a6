// Keeps the panel of a suite's blocks in step with its form. The server does the counting.

const PAUSE = 400;

const form = document.querySelector("form.entry");
const panel = document.querySelector("[data-blocks]");

function typed() {
  const fields = [...new FormData(form)].filter(([name]) => /^(blocks|csrf)/.test(name));
  return new URLSearchParams(fields);
}

// A form that comes back unsaved holds other blocks than the panel that came with it.
let asked = "unsaved" in form.dataset ? "" : String(typed());
let timer;

async function refresh() {
  const body = typed();
  if (String(body) === asked) return;
  asked = String(body);
  const html = await fetch(panel.dataset.blocks, { method: "POST", body })
    .then((reply) => reply.ok && !reply.redirected && reply.text())
    .catch(() => null);
  if (html && String(body) === asked) panel.innerHTML = html;
}

refresh();
for (const type of ["input", "click", "keyup"]) {
  form.addEventListener(type, () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE);
  });
}
