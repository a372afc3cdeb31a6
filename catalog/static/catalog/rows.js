// Rows, such as a suite's blocks, that can be added, moved and removed. Their order is the page's.
import { completeWithin } from "./completion.js";

export function manageRows(field) {
  const template = field.querySelector("template");
  const addButton = field.querySelector("[data-row=add]");
  const rows = () => [...field.querySelectorAll(".row")];

  const actions = {
    add() {
      const numbers = rows().map((row) => Number(row.querySelector("input").value) || 0);
      const number = Math.max(-1, ...numbers) + 1;
      template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__row__", number));
      const row = rows().at(-1);
      completeWithin(row);
      row.querySelector("input[type=text]").focus();
    },
    // The neighbour is the one that moves, so that the pressed button keeps the focus.
    up: (row) => row.after(rows()[rows().indexOf(row) - 1] ?? ""),
    down: (row) => row.before(rows()[rows().indexOf(row) + 1] ?? ""),
    remove(row) {
      row.remove();
      addButton.focus();
    },
  };

  field.addEventListener("click", ({ target }) => {
    if (!target.dataset.row) return;
    actions[target.dataset.row](target.closest(".row"));
    rows().forEach((row, index) => {
      row.querySelector("legend").textContent = `${field.dataset.rows} ${index + 1}`;
    });
    document.activeElement.scrollIntoView({ block: "nearest" });
  });
}
