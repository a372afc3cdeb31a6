// Inputs that complete what is typed, after the ARIA pattern for a combobox with a list.

export function completeWithin(root) {
  for (const input of root.querySelectorAll("input[data-suggestions]")) {
    complete(input, input.dataset.suggestions, (value) => {
      input.value = value;
      if (input.form.role === "search") input.form.requestSubmit();
    });
  }
  root.querySelectorAll("textarea[data-suggestions]").forEach(pickSeveral);
}

function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

function complete(input, address, choose, taken = () => []) {
  const list = element("ul", { id: `${input.id}_options`, className: "options", hidden: true });
  Object.assign(list, { role: "listbox", ariaLabel: "Suggestions", tabIndex: -1 });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.autocomplete = "off";
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  let active = -1;
  let asked = 0;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, n) => (option.ariaSelected = String(n === index)));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  function show(results) {
    asked += 1; // Replies that are still on their way are out of date.
    const options = results.map(({ value, note }, n) =>
      element(
        "li",
        { id: `${list.id}_${n}`, role: "option", suggested: value },
        value,
        element("small", {}, note),
      ),
    );
    list.replaceChildren(...options);
    list.hidden = !results.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  async function ask(text) {
    const question = ++asked;
    const url = new URL(address, location);
    url.searchParams.set("q", text);
    const { results } = await fetch(url)
      .then((reply) => reply.json())
      .catch(() => ({ results: [] })); // Names can still be typed in full.
    if (question === asked) show((results ?? []).filter(({ value }) => !taken().includes(value)));
  }

  function take(value) {
    choose(value);
    show([]);
  }

  const single = Boolean(input.name); // Else it feeds a textarea, which has the name.
  const browse = () => ask(single ? "" : input.value);
  input.addEventListener("input", () => {
    activate(-1);
    ask(input.value);
  });
  input.addEventListener("click", browse);
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = list.children.length;
    if (event.isComposing) return;
    if (step && list.hidden) browse();
    else if (step) activate(active < 0 && step < 0 ? count - 1 : (active + step + count) % count);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" && (!list.hidden || !single))
      take(list.children[active]?.suggested ?? input.value);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
  list.addEventListener("click", ({ target }) => {
    const option = target.closest("li");
    if (option) take(option.suggested);
  });
}

// The textarea stays, hidden, and holds one item to a line: however many, they are one field.
function pickSeveral(textarea) {
  let items = [];
  const input = element("input", {
    type: "text",
    id: textarea.id,
    spellcheck: false,
    autocapitalize: "off",
  });
  for (const { name, value } of textarea.attributes) {
    if (name.startsWith("aria-")) input.setAttribute(name, value);
  }
  const chips = element("span", { className: "chips" });
  const scroller = element("div", {}, chips, input);
  const box = element("div", { className: "picked" }, scroller);
  textarea.removeAttribute("id");
  textarea.hidden = true;
  textarea.before(box);

  // What is typed but not yet entered is sent too, so that it is never lost.
  const store = () => (textarea.value = [...items, input.value].join("\n"));

  function draw() {
    chips.replaceChildren(...items.map(chip));
    if (input.matches(":focus")) scroller.scrollTop = scroller.scrollHeight;
    store();
  }

  function chip(item) {
    const remove = element("button", { type: "button", ariaLabel: `Remove ${item}` }, "×");
    remove.addEventListener("click", () => {
      items.splice(items.indexOf(item), 1);
      draw();
      input.focus();
    });
    return element("span", { className: "chip" }, item, remove);
  }

  function add(...texts) {
    items = [...new Set([...items, ...texts.map((text) => text.trim())])].filter(Boolean);
    input.value = "";
    draw();
  }

  complete(input, textarea.dataset.suggestions, add, () => items);
  input.addEventListener("input", store);
  input.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "Backspace" && !input.value && !repeat && items.pop()) draw();
  });
  input.addEventListener("paste", (event) => {
    const lines = event.clipboardData.getData("text").split("\n");
    if (lines.length === 1) return;
    event.preventDefault();
    add(input.value, ...lines);
  });

  function load() {
    items = [];
    add(...textarea.value.split("\n"));
  }
  load();
  // Going back to the page, the browser puts what was typed into the textarea again.
  window.addEventListener("pageshow", () => input.matches(":focus") || load());
}
