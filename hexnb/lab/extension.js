// A JupyterLab extension that runs one cell of hexnb's own notebooks: when the notebook opens, and
// when its kernel restarts. The cell's place and code must be hexnb's, so nothing else ever runs.
(() => {
  // hexnb's cells, by their notebook's path.
  const NOTEBOOKS = /* filled in on installing */ {};
  const STOPPED = ["restarting", "autorestarting", "dead"];
  // A click beside the launcher would fold it away, or shrink it into a scrolling box.
  const STYLE = `.hx-locked-cell :is(.jp-Cell-inputWrapper, .jp-Collapser, .jp-OutputArea-prompt,
    .jp-OutputArea-promptOverlay, .jp-cell-toolbar) { display: none !important; }`;

  async function manage(panel, CodeCell) {
    await panel.context.ready;
    const originals = NOTEBOOKS[panel.context.localPath];
    if (!originals) return;
    const original = originals.find((cell) => cell.cell_type === "code");
    const { content: notebook, model, sessionContext } = panel;
    const locked = original.metadata.editable === false;
    const firstCell = () => notebook.widgets.find((cell) => cell.model.id === original.id);
    const isHexnbs = (cell) => originals.some(({ id }) => id === cell.id);
    const userWork = () =>
      JSON.stringify(
        [...model.cells].map((cell) => (isHexnbs(cell) ? cell.sharedModel.source : cell.toJSON())),
      );

    // hexnb's own output isn't worth saving. If it counted as a change, a reload would ask about
    // unsaved work, and two tabs would each save over the other.
    let saved = userWork();
    panel.context.saveState.connect((_, state) => {
      if (state === "completed") saved = userWork();
    });
    const markSaved = () => {
      if (userWork() === saved) model.dirty = false;
    };

    let due = true;
    async function runIfDue() {
      const kernel = sessionContext.session?.kernel;
      if (!due || kernel?.status !== "idle" || kernel.connectionStatus !== "connected") return;
      const cell = firstCell();
      if (cell?.model.type !== "code" || cell.model.sharedModel.source !== original.source) return;
      due = false;
      cell.toggleClass("hx-locked-cell", locked);
      cell.outputHidden = cell.outputsScrolled = false;
      // A restart cancels the run, and brings on the next one.
      await CodeCell.execute(cell, sessionContext).catch(console.warn);
      markSaved();
    }
    const runAgain = () => {
      due = true;
      runIfDue();
    };
    sessionContext.kernelChanged.connect(runAgain);
    sessionContext.connectionStatusChanged.connect(runIfDue);
    sessionContext.statusChanged.connect((_, status) => {
      due ||= STOPPED.includes(status);
      runIfDue();
    });
    runIfDue();
    if (!locked) return;

    // The locks don't stop a cell from being split, merged with another, or cleared.
    function restore() {
      if (panel.isDisposed) return;
      if (!firstCell()) model.sharedModel.insertCell(0, original);
      const cell = firstCell();
      const running = cell.model.executionState === "running";
      if (!running && !cell.model.outputs?.length) runAgain();
    }
    model.contentChanged.connect(() => setTimeout(restore));

    // hexnb's other cells describe a campaign, which must be the one in the console.
    panel.node.addEventListener("hexnb:remembered", () => {
      for (const cell of model.cells) {
        if (isHexnbs(cell) && cell.id !== original.id) cell.clearExecution?.();
      }
      markSaved();
    });
  }

  // JupyterLab loads and runs MathJax for every Markdown cell and every widget's label.
  function typesetOnlyMaths(typesetter) {
    const typeset = typesetter.typeset.bind(typesetter);
    typesetter.typeset = async (node) => /[$\\]/.test(node.textContent) && typeset(node);
  }

  // JupyterLab loads an extension as a module federation container, which is this pair of
  // functions. The script needs no bundler, as it uses only modules that JupyterLab shares.
  let sharedModules;
  const load = async (name) => (await Object.values(sharedModules[name])[0].get())();
  (window._JUPYTERLAB ??= {}).hexnb = {
    init(scope) {
      sharedModules = scope;
    },
    async get() {
      const { INotebookTracker } = await load("@jupyterlab/notebook");
      const { CodeCell } = await load("@jupyterlab/cells");
      const { ILatexTypesetter } = await load("@jupyterlab/rendermime");
      const activate = (_app, notebooks, typesetter) => {
        if (typesetter) typesetOnlyMaths(typesetter);
        document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
        notebooks.forEach((panel) => manage(panel, CodeCell));
        notebooks.widgetAdded.connect((_, panel) => manage(panel, CodeCell));
      };
      const needs = { requires: [INotebookTracker], optional: [ILatexTypesetter] };
      return () => ({ id: "hexnb:start", autoStart: true, ...needs, activate });
    },
  };
})();
