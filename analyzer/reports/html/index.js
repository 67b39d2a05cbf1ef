
// The index: sorting and filtering its rows. Both are kept with the entry in the browser's
// history, so they hold after Back and after a reload.
const wordsOf = text => text.toLowerCase().split(/[\s,.:;()\/]+/).filter(Boolean);

function setUpIndex(grid) {
  const titles = all("thead th", grid);
  const filter = document.querySelector("#filter"), onlyZero = document.querySelector("#only-zero");
  const rows = all("tbody tr", grid).map(element => ({
    element,
    words: [...element.cells].flatMap(cell => wordsOf(cell.textContent)),
    keys: [...element.cells].map(cell => cell.dataset.order ?? cell.textContent.trim()),
  }));
  const wholeWords = new Set([...rows.flatMap(row => row.words), ...wordsOf(grid.dataset.names)]);
  const collator = new Intl.Collator("en", {numeric: true});
  let column = -1, isDescending = false;

  // "makefile" does not match makefile-lint, but a word that is half typed matches by its start.
  const matches = (row, typed) => wholeWords.has(typed)
    ? row.words.includes(typed) : row.words.some(word => word.startsWith(typed));

  function compare(first, second) {
    const [a, b] = [first.keys[column], second.keys[column]];
    if (!a || !b) return !a - !b;  // an empty cell comes last
    return isDescending ? collator.compare(b, a) : collator.compare(a, b);
  }

  function applyFilter() {
    const typed = wordsOf(filter.value);
    for (const row of rows) {
      row.element.hidden = !typed.every(word => matches(row, word))
        || onlyZero.checked && !("zero" in row.element.dataset);
    }
    const shown = rows.filter(row => !row.element.hidden).length;
    document.querySelector("#shown").textContent = typed.length || onlyZero.checked
      ? `The filter shows ${shown} of ${rows.length}.` : "";
  }

  function applyOrder() {
    titles.forEach(title => { title.ariaSort = null; });
    if (!titles[column]) return;
    titles[column].ariaSort = isDescending ? "descending" : "ascending";
    grid.tBodies[0].append(...[...rows].sort(compare).map(row => row.element));
  }

  function remember() {
    history.replaceState({filter: filter.value, onlyZero: onlyZero.checked, column, isDescending}, "");
  }

  titles.forEach((title, number) => {
    title.tabIndex = 0;
    title.onkeydown = event => event.key === "Enter" && title.click();
    title.onclick = () => {
      isDescending = column === number && !isDescending;
      column = number;
      applyOrder();
      remember();
    };
  });
  filter.oninput = onlyZero.onchange = () => {
    applyFilter();
    remember();
  };
  addEventListener("pageshow", () => {
    if (history.state) {
      ({filter: filter.value, onlyZero: onlyZero.checked, column, isDescending} = history.state);
    }
    applyFilter();
    applyOrder();
  });
  document.querySelector(".filters").hidden = false;
}

all("table.cohort").forEach(setUpIndex);
