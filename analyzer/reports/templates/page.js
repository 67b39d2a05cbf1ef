// The pages read well without this. It keeps the peer's answers, and sorts the grid.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// What the peer says goes above what mazecheck found, and never into it.
function showAnswers(article) {
  const blocks = all(".answer", article).map(set => {
    const said = set.querySelector(":checked")?.value, {block, found, zero} = set.dataset;
    return {block, found, said, answer: said ?? found, givesZero: zero !== undefined,
            note: set.querySelector("textarea").value.trim().replace(/\s+/g, " ")};
  });
  const named = test => blocks.filter(test).map(each => each.block).join(", ");
  const zero = named(each => each.givesZero && each.answer === "no");
  const open = named(each => each.answer === "look");
  const lines = blocks.map(each => `${each.block}: ${each.answer === "look" ? "open" : each.answer}`
    + ` (${each.said ? "the peer" : "mazecheck"})${each.note && `; note: ${each.note}`}`);
  lines.push(zero ? `gives 0: ${zero}` : open ? "no answer so far gives 0" : "no answer gives 0");
  if (open) lines.push(`still open: ${open}`);
  article.querySelector(".answers").textContent = blocks.some(each => each.said || each.note)
    ? `\nanswers:\n${lines.join("\n")}\n` : "";
  all(".blocks a", article).forEach((link, number) => {
    link.querySelector("i")?.remove();
    if (blocks[number].said) link.append(Object.assign(document.createElement("i"), {
      className: blocks[number].said, textContent: `you: ${blocks[number].said}`}));
  });
}

for (const article of all("article")) {
  const fields = all("input, textarea", article);
  const key = [article.querySelector("h1").textContent, article.dataset.commit].join(" ");
  const state = field => field.type === "textarea" ? "value" : "checked";
  const name = field => field.id.slice(article.id.length);
  try {
    const kept = JSON.parse(localStorage.getItem(key)) ?? {};
    for (const field of fields) field[state(field)] = kept[name(field)] ?? field[state(field)];
  } catch { /* some browsers keep nothing for a file */ }
  showAnswers(article);
  article.oninput = () => {
    showAnswers(article);
    try {
      localStorage.setItem(key, JSON.stringify(Object.fromEntries(
        fields.map(field => [name(field), field[state(field)]]))));
    } catch { /* the same */ }
  };
}

for (const button of all(".copy")) {
  button.hidden = false;
  button.onclick = () => {
    getSelection().selectAllChildren(button.closest("section").querySelector("pre"));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
}

onbeforeprint = () => all(".check details, .entry details").forEach(fold => { fold.open = true; });

const grid = document.querySelector(".grid");
if (grid) {
  const rows = all("tbody tr", grid), order = {no: "0", look: "1", yes: "2", fail: "0", unchecked: "1", pass: "2", "": "~"};
  const text = (row, column) => {
    const shown = row.cells[column].textContent.trim();
    return Object.hasOwn(order, shown) ? order[shown] : shown.toLowerCase();
  };
  all("thead th", grid).forEach((title, column) => {
    title.tabIndex = 0;
    title.onkeydown = event => event.key === "Enter" && title.click();
    title.onclick = () => {
      const sign = title.ariaSort === "ascending" ? -1 : 1;
      all("thead th", grid).forEach(other => { other.ariaSort = null; });
      title.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort((a, b) => sign * ((text(a, column) > text(b, column)) - (text(a, column) < text(b, column))));
      grid.tBodies[0].append(...rows);
    };
  });
  const [words, onlyZero] = all(".filters input");
  document.querySelector(".filters").hidden = false;
  words.oninput = onlyZero.onchange = () => rows.forEach(row => {
    row.hidden = !row.textContent.toLowerCase().includes(words.value.toLowerCase())
      || onlyZero.checked && !row.cells[2].textContent;
  });
}
