// Everything here adds to forms that the server has filled, and only changes what they send.
import { completeWithin } from "./completion.js";
import { manageRows } from "./rows.js";

completeWithin(document);
document.querySelectorAll("[data-rows]").forEach(manageRows);

for (const form of document.querySelectorAll("[data-selection]")) {
  const { action, tag } = form.elements;
  if (!action) continue;
  const askForTag = () => (tag.hidden = !action.value.endsWith("tag"));
  action.addEventListener("change", askForTag);
  askForTag();
  form.querySelector("[data-tick-all]").addEventListener("change", ({ target }) => {
    form.querySelectorAll("[name=entry]").forEach((box) => (box.checked = target.checked));
  });
}
