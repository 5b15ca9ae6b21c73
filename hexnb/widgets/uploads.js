// A button that sends files in pieces, each once Python has taken the last.
const MB = 1_000_000;
const PIECE = 2 * MB;

function* pieces(files) {
  for (const file of files) {
    // An empty file is one empty piece.
    for (let start = 0; start < (file.size || 1); start += PIECE) {
      yield [file.name, file.slice(start, start + PIECE)];
    }
  }
}

function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-widgets jupyter-button"></button>
    <input type="file" hidden><progress hidden></progress><div role="alert"></div>`;
  const [button, input, bar, error] = el.children;
  const draw = () => {
    button.textContent = model.get("description");
    button.style.display = model.get("opener") ? "none" : "";
    Object.assign(input, { accept: model.get("accept"), multiple: model.get("multiple") });
  };
  const say = (text) => Object.assign(error, { textContent: text, className: text && "hx-error" });

  // Picking files again abandons an upload, so one that lost its connection blocks nothing.
  let current, answer;
  const answered = ({ upload, refusal }) => upload === current && answer(refusal);

  async function send(files, about) {
    for (const { name, size } of files) {
      const suffix = name.slice(name.lastIndexOf(".")).toLowerCase();
      const limit = model.get("suffix_limits")[suffix] ?? model.get("limit");
      if (size > limit) throw Error(`${name} is over the limit of ${limit / MB} MB.`);
    }
    const upload = (current = String(Math.random()));
    const all = [...pieces(files)];
    for (const [nth, [name, blob]] of all.entries()) {
      if (all.length > files.length) {
        button.textContent = `Uploading ${Math.round((100 * nth) / all.length)}%`;
        // With the last piece, Python starts on the files and shows its own progress.
        Object.assign(bar, { value: nth / all.length, hidden: nth === all.length - 1 });
      }
      const buffer = await blob.arrayBuffer();
      if (upload !== current) return;
      const refusal = await new Promise((resolve) => {
        answer = resolve;
        const piece = { upload, about, name, first: nth === 0, last: nth === all.length - 1 };
        model.send(piece, undefined, [buffer]);
      });
      if (refusal) throw Error(refusal);
    }
  }

  // A browser opens its file dialog only during a click, so this can't go through Python.
  let about;
  const opened = ({ target }) => {
    const opener = target.closest?.("[data-opener]");
    if (opener?.dataset.opener !== model.get("opener") || !opener.closest(".hx").contains(el)) return;
    about = opener.dataset.about;
    input.click();
  };
  document.addEventListener("click", opened);
  button.onclick = () => input.click();
  input.onchange = async () => {
    const files = [...input.files];
    input.value = ""; // So that the same file can be picked again.
    say("");
    await send(files, about).catch(({ message }) => say(`Nothing was uploaded. ${message}`));
    bar.hidden = true;
    draw();
  };
  model.on("change", draw);
  model.on("msg:custom", answered);
  draw();
  return () => {
    document.removeEventListener("click", opened);
    model.off("change", draw);
    model.off("msg:custom", answered);
  };
}

export default widget({ render });
