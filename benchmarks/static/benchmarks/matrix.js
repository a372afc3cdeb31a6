// Each table is one stop for the Tab key, and the arrow keys move within it.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

for (const table of document.querySelectorAll("[data-grid]")) {
  const rows = [...table.querySelectorAll("tr:not(.groups)")];
  let current = table.querySelector("tbody td a");
  table.querySelectorAll("a").forEach((link) => (link.tabIndex = link === current ? 0 : -1));

  // Headers can follow the page only if the table needs no scrolling of its own.
  const frame = table.parentElement;
  const measure = () => frame.classList.toggle("fits", table.offsetWidth <= frame.clientWidth);
  addEventListener("resize", measure);
  measure();

  function point({ target }) {
    const cell = target.closest("tbody td");
    table.querySelector(".pointed")?.classList.remove("pointed");
    if (cell) rows[0].cells[cell.cellIndex].classList.add("pointed");
  }

  table.addEventListener("mouseover", point);
  table.addEventListener("mouseleave", point);
  table.addEventListener("focusin", (event) => {
    if (!event.target.matches("a")) return;
    current.tabIndex = -1;
    current = event.target;
    current.tabIndex = 0;
    point(event);
  });
  table.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const cell = current.parentElement;
    const row = rows[rows.indexOf(cell.parentElement) + step[0]];
    row?.cells[cell.cellIndex + step[1]]?.querySelector("a")?.focus();
  });
}
