// Lays out one view of the playground, and paints it when anything changes.
// Whatever comes from Python is set as text: the only HTML is the constant below.

const key = (shape) => `<svg viewBox="-11 -11 22 22" aria-hidden="true">${shape}</svg>`;
const CIRCLE = key('<circle r="5.5" class="svm-negative"/>');
const TRIANGLE = key('<path d="M0-7.5 7 5H-7z" class="svm-positive"/>');
const fact = (name, label, symbol = "") =>
  `<div class="svm-fact">${symbol}<span>${label}</span><output data-fact="${name}"></output></div>`;
const className = (positive) => `<span data-class="${positive}"></span>`;

const PAGE = `
<div class="svm-toolbar">
  <div class="svm-tools" role="group" aria-label="What a click does" data-needs="edit">
    <span>Click to</span>
    <button data-tool="negative">add ${CIRCLE}${className(0)}</button>
    <button data-tool="positive">add ${TRIANGLE}${className(1)}</button>
    <button data-tool="delete" title="A right click deletes too">delete</button>
  </div>
  <div class="svm-actions">
    <button data-action="undo" data-needs="edit" title="Take back the last edit">Undo</button>
    <button data-action="reset" data-needs="edit" title="Put the points back as they began">Reset</button>
    <button data-action="clear" data-needs="edit" title="Remove every point">Clear</button>
    <button data-action="save" data-needs="save" title="Download the points">Save CSV</button>
  </div>
</div>
<div class="svm-body">
  <div class="svm-stage">
    <canvas class="svm-plane" tabindex="0" role="application"
      aria-label="The points and the boundary. Space picks the next point, and the arrows move it."></canvas>
    <canvas class="svm-lit" hidden></canvas>
    <canvas class="svm-lit" hidden></canvas>
    <div class="svm-note" role="status"></div>
  </div>
  <div class="svm-views"></div>
  <div class="svm-side">
    <div class="svm-heading"></div>
    <section>
      ${fact("negative", className(0), CIRCLE)}
      ${fact("positive", className(1), TRIANGLE)}
      <div class="svm-fact">${key('<path d="M-11 0h22" class="svm-boundary"/>')}boundary, f = 0</div>
      <div class="svm-fact">${key('<path d="M-11 0h22" class="svm-margin"/>')}margins, f = ±1</div>
    </section>
    <section>
      ${fact("support", "Support vectors")}
      ${fact("free", "free, α &lt; C", key('<circle r="8" class="svm-free"/>'))}
      ${fact("bound", "at α = C", key('<circle r="9" class="svm-bound"/>'))}
    </section>
    <section>
      <div class="svm-fact">Accuracy</div>
      ${fact("training", "training", key(""))}
      ${fact("held", "held out", key(""))}
    </section>
    <div class="svm-hint"></div>
    <button data-action="reset" class="svm-restore">Reset the points</button>
  </div>
</div>
<div class="svm-tip" role="tooltip" hidden></div>`;

const ROLES = ["not a support vector", "free support vector", "support vector at C"];
const VIEW_TYPES = { gram: GramView, multipliers: MultiplierView };
const VIEW_WIDTH = 176;

/** Writing the same text again would still make the browser lay out the page. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Page {
  #pointed = null; // the view under the pointer, and the pixel
  #request = null;
  #changed = watcher();
  #stop = new AbortController();

  constructor(element, link) {
    Object.assign(this, { element, link, height: link.model.get("height") });
    element.classList.add("svm-canvas");
    element.innerHTML = PAGE;
    this.plane = new Plane(this.find(".svm-plane"), element.querySelectorAll(".svm-lit"));
    this.input = new Input(this.plane, link, () => this.repaint());
    this.views = Object.entries(VIEW_TYPES).map(([name, View]) => this.#addView(name, new View()));
    this.#wireButtons(link.model.get("tools"));
    link.addEventListener("change", () => this.#follow(), { signal: this.#stop.signal });
    this.observers = [new ResizeObserver(() => this.#measure()), new MutationObserver(() => this.#measure())];
    this.observers[0].observe(element);
    this.observers[1].observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  each(selector, action) {
    this.element.querySelectorAll(selector).forEach(action);
  }

  close() {
    this.#stop.abort();
    cancelAnimationFrame(this.#request);
    this.observers.forEach((observer) => observer.disconnect());
  }

  repaint() {
    this.#request ??= requestAnimationFrame(() => {
      this.#request = null;
      if (this.width && this.link.frame) this.#paint();
    });
  }

  /** Draw the slowest part of a new frame now, in the wait for the screen's next refresh. */
  #follow() {
    const { frame } = this.link;
    if (this.width) this.plane.backdrop(frame, this.colours, this.#room(frame));
    this.repaint();
  }

  /** The space for the plane. On a narrow page, all else goes below it. */
  #room(frame) {
    const beside = 200 + (frame.views.length > 0 ? VIEW_WIDTH + 12 : 0);
    const narrow = this.width - beside < 300;
    return { narrow, width: narrow ? this.width : this.width - beside, height: this.height };
  }

  #wireButtons(wanted) {
    this.each("[data-needs]", (part) => wanted.includes(part.dataset.needs) || part.remove());
    if (wanted.length === 0) this.find(".svm-toolbar").remove();
    if (wanted.includes("edit")) this.find(".svm-restore").remove();
    const pick = (tool) => {
      this.input.tool = tool;
      this.each("[data-tool]", (b) => b.setAttribute("aria-pressed", b.dataset.tool === tool));
      this.repaint();
    };
    pick(wanted.includes("edit") ? "negative" : null);
    this.each("button", (button) => {
      const { tool, action } = button.dataset;
      button.onclick = () => (tool ? pick(tool) : this.link.send({ action }));
    });
  }

  #addView(name, view) {
    const box = this.find(".svm-views").appendChild(document.createElement("div"));
    const [title, caption, canvas] = ["b", "div", "canvas"].map((tag) =>
      box.appendChild(document.createElement(tag)),
    );
    box.className = `svm-${name}`;
    title.textContent = view.title;
    const point = (event) => {
      this.#pointed = event && { view, canvas, pixel: pixelOf(event) };
      this.repaint();
    };
    canvas.onpointermove = canvas.onpointerdown = point;
    canvas.onpointerleave = () => point(null);
    return { name, view, box, caption, canvas };
  }

  /** Read the width and the theme's colours, which would be slow to do for every frame. */
  #measure() {
    const style = getComputedStyle(this.element);
    const [ink, faint, rule, paper, ...rest] = [
      "ink", "faint", "rule", "paper", "negative", "positive", "unlike", "alike",
    ].map((name) => style.getPropertyValue(`--svm-${name}`).trim());
    this.colours = { ink, faint, rule, paper, classes: rest.slice(0, 2), gram: rest.slice(2) };
    this.width = this.element.clientWidth;
    this.repaint();
  }

  #paint() {
    const { frame, points } = this.link;
    const picked = this.#pointed?.view.pick(frame, this.#pointed.pixel);
    const ids = picked ? picked.rows.map((row) => frame.ids[row]) : [this.input.chosen];
    const lit = ids.map((id) => points.get(id)).filter(Boolean);

    const room = this.#room(frame);
    this.element.classList.toggle("svm-narrow", room.narrow);
    this.plane.draw(frame, points, lit, this.colours, room);
    const { tool, byKeyboard, dragging } = this.input;
    const litRows = lit.map((point) => point.row).filter((row) => row !== null);
    if (this.#changed(frame, this.colours, litRows.join(), tool, byKeyboard)) {
      this.#paintViews(frame, litRows);
      this.#paintText(frame);
    }
    this.#paintTip(frame, lit[0], picked?.text);

    const over = tool === "delete" ? "pointer" : "grab";
    const elsewhere = tool && tool !== "delete" && frame.can.add ? "crosshair" : "default";
    this.plane.canvas.style.cursor = dragging ? "grabbing" : lit.length > 0 ? over : elsewhere;
    this.element.setAttribute("aria-busy", this.link.waiting);
  }

  #paintViews(frame, litRows) {
    this.find(".svm-views").hidden = frame.views.length === 0;
    const both = frame.views.length > 1;
    const height = both ? Math.max(70, this.height - VIEW_WIDTH - 60) : VIEW_WIDTH;
    for (const { name, view, box, caption, canvas } of this.views) {
      box.hidden = !frame.views.includes(name);
      if (box.hidden) continue;
      setText(caption, view.caption(frame));
      view.draw(canvas, frame, litRows, this.colours, { width: VIEW_WIDTH, height });
    }
  }

  #paintText(frame) {
    setText(this.find(".svm-heading"), frame.heading.join("\n"));
    setText(this.find(".svm-hint"), this.#hint(frame));
    const note = this.find(".svm-note");
    setText(note, frame.note);
    note.style.left = `${this.plane.box.left + 8}px`;
    this.each("[data-class]", (name) => setText(name, frame.classes[name.dataset.class]));
    this.each("[data-fact]", (output) => setText(output, frame.facts[output.dataset.fact] ?? "–"));
    this.find('[data-fact="held"]').parentElement.hidden = !("held" in frame.facts);
    this.each("[data-action]", (button) =>
      button.setAttribute("aria-disabled", frame.can[button.dataset.action] === false),
    );
  }

  #hint(frame) {
    const { tool, byKeyboard } = this.input;
    if (tool && !frame.can.add) return "The playground is full. Delete a point to add another.";
    if (!byKeyboard) return "Drag any point.";
    return `Space picks a point and the arrows move it.${tool ? " Enter adds; Delete deletes." : ""}`;
  }

  #paintTip(frame, point, text) {
    const tip = this.find(".svm-tip");
    tip.hidden = !point || point.row === null || !frame.alpha;
    if (tip.hidden) return;
    const { row } = point;
    const score = `α = ${figures(frame.alpha[row])}   f = ${figures(frame.scores[row])}`;
    setText(tip, text ?? `${score}\n${ROLES[frame.roles[row]]}`);
    const canvas = this.#pointed?.canvas ?? this.plane.canvas;
    const [x, y] = this.#pointed?.pixel ?? this.plane.toPixels(point.at);
    const [inner, outer] = [canvas, this.element].map((part) => part.getBoundingClientRect());
    const left = inner.left - outer.left + x - tip.offsetWidth / 2;
    const above = inner.top - outer.top + y - tip.offsetHeight - 24;
    const across = Math.max(0, Math.min(left, this.width - tip.offsetWidth));
    const down = above >= 0 ? above : above + tip.offsetHeight + 48;
    tip.style.transform = `translate(${Math.round(across)}px, ${Math.round(down)}px)`;
  }
}

export default () => {
  let link;
  return {
    initialize({ model }) {
      link = new Link(model);
      // If a busy page took over 2 s to load this, anywidget drops all that Python sends to it.
      const watchdog = setTimeout(() => link.frame || model.send({ action: "stalled" }), 1500);
      return () => clearTimeout(watchdog);
    },
    render({ el }) {
      const page = new Page(el, link);
      return () => page.close();
    },
  };
};
