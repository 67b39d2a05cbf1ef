// The pages read well without this. It keeps ticks, copies the summary, and sorts the grid.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

for (const box of all(".check input")) {
  const key = [document.title, box.closest("article").dataset.commit, box.id].join(" ");
  try {
    box.checked = localStorage.getItem(key) === "true";
    box.onchange = () => localStorage.setItem(key, box.checked);
  } catch { /* some browsers keep nothing for a file */ }
}

for (const button of all(".copy")) {
  button.hidden = false;
  button.onclick = () => {
    getSelection().selectAllChildren(button.closest("section").querySelector("pre"));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
}

onbeforeprint = () => all(".check details").forEach(fold => { fold.open = true; });

const grid = document.querySelector(".grid");
if (grid) {
  const rows = all("tbody tr", grid), order = {no: "0", look: "1", yes: "2", "": "~"};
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
      || onlyZero.checked && !row.cells[1].textContent;
  });
}
