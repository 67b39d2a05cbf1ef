// The pages read well without a script. This one keeps the peer's answers, and copies text.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Each field is stored by itself, so a tab never overwrites what another tab changed.
// data-answers-of stands for the student and the very files that were graded.
const keyOf = field => `mazecheck ${field.closest("article").dataset.answersOf} ${field.dataset.field}`;

function valueOf(field) {
  if (field.type === "textarea") return field.value;
  return field.checked ? field.value : "";
}

function setValue(field, value) {
  if (field.type !== "textarea") field.checked = field.value === value;
  else if (field.value !== value) field.value = value;
}

function withStorage(article, action) {
  try {
    action();
  } catch {
    article.querySelector(".not-kept").hidden = false;
  }
}

function save(field) {
  withStorage(field.closest("article"), () => {
    if (valueOf(field)) localStorage.setItem(keyOf(field), valueOf(field));
    else localStorage.removeItem(keyOf(field));
  });
}

function load(article) {
  withStorage(article, () => {
    for (const field of all("[data-field]", article)) {
      setValue(field, localStorage.getItem(keyOf(field)) ?? "");
    }
  });
  showAnswers(article);
}

function readBlock(form) {
  const hasTraceback = form.querySelector(".traceback input").checked;
  const said = hasTraceback ? "no" : form.querySelector("[type=radio]:checked")?.value;
  const answer = said ?? form.dataset.answer;
  return {
    form, said, answer, hasTraceback,
    name: form.dataset.block,
    givesZero: hasTraceback || answer === "no" && "zero" in form.dataset,
    note: form.querySelector("textarea").value.trim().replace(/\s+/g, " "),
  };
}

function summaryLine(block) {
  const parts = [`${block.name}: ${block.said ?? "not answered"}.`];
  if (block.hasTraceback) parts.push("The peer saw a traceback.");
  if (block.note) parts.push(`Note: ${block.note}`);
  return parts.join(" ");
}

// Where the peer gave no answer, the answer on the page counts.
function conclusion(blocks) {
  const names = chosen => chosen.map(block => block.name).join(", ");
  const zero = blocks.filter(block => block.givesZero);
  const open = blocks.filter(block => block.answer === "look");
  const sentences = [zero.length
    ? `With the peer's answers, these blocks give the grade 0: ${names(zero)}.`
    : `With the peer's answers, no block gives the grade 0${open.length ? " so far" : ""}.`];
  if (open.length) sentences.push(`An answer is still needed for: ${names(open)}.`);
  return sentences.join(" ");
}

// What the peer says stands beside what mazecheck found, and never changes it.
function showAnswers(article) {
  const blocks = all(".answer", article).map(readBlock);
  const isAnswered = blocks.some(block => block.said || block.note);
  const lines = ["", "The peer's answers:", ...blocks.map(summaryLine), conclusion(blocks), ""];
  article.querySelector(".answers").textContent = isAnswered ? lines.join("\n") : "";
  const banner = article.querySelector(".conclusion");
  banner.hidden = !blocks.some(block => block.said);
  banner.textContent = conclusion(blocks);
  banner.classList.toggle("zero", blocks.some(block => block.givesZero));
  all(".blocks i", article).forEach((mark, number) => {
    const said = blocks[number].said;
    mark.className = said ?? "";
    mark.textContent = said ? `you: ${said}` : "";
  });
  for (const block of blocks) {
    block.form.querySelector(".clear").hidden = !block.said && !block.note;
    block.form.querySelector(".printed-note").textContent = block.note;
  }
  resetCopyButtons();
}

function resetCopyButtons() {
  for (const button of all(".copy")) button.textContent = "Copy";
}

for (const article of all("article[data-answers-of]")) {
  article.addEventListener("input", event => {
    save(event.target);
    showAnswers(article);
  });
  for (const button of all(".clear", article)) {
    button.onclick = () => {
      for (const field of all("[data-field]", button.closest(".answer"))) {
        setValue(field, "");
        save(field);
      }
      showAnswers(article);
    };
  }
  addEventListener("storage", () => load(article));  // another tab changed an answer
  addEventListener("pageshow", () => load(article));  // also after Back
}

for (const button of all(".copy")) {
  button.hidden = false;
  button.onclick = () => {
    resetCopyButtons();
    getSelection().selectAllChildren(button.previousElementSibling);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
}

// On paper, nobody can open a fold.
addEventListener("beforeprint", () => {
  const folds = all("details:not([open], .rules)");
  for (const fold of folds) fold.open = true;
  addEventListener("afterprint", () => folds.forEach(fold => { fold.open = false; }), {once: true});
});
