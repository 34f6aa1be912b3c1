// Our extension as the course in the browser has it.

import { make } from "../../lab/dom.js";
import { activate, load, register } from "../../lab/plugin.js";
import { Files } from "./drive.js";
import { fetchPython } from "./fetching.js";
import { adaptKernel } from "./kernels.js";
import { BrowserLesson } from "./lesson.js";
import style from "./style.css";
import { takeOver } from "./tab.js";
import { Work } from "./work.js";

const MOST_KERNELS = 4; // Each takes some hundreds of megabytes.
const CRASHED =
  "Python broke down in this cell: its recursion went too deep, or it needed too much memory.";

const asked = new URLSearchParams(location.search); // before JupyterLite changes the address
const home = new URL("..", location.href).href;
const lessons = []; // the one last seen comes first

async function start(app, specs, client, drive, serviceWorker) {
  const { PageConfig } = await load("@jupyterlab/coreutils");
  const course = JSON.parse(PageConfig.getOption("svmCourse"));
  document.head.append(make("style", {}, style));
  const files = new Files(drive);
  files.serve(serviceWorker.browsingContextId);
  const work = new Work(app, files, home);
  await takeOver(home, () => work.saveAll());

  const lessonOf = (id) => lessons.find(({ kernelId }) => kernelId === id);
  client.interrupt = async (id) => void lessonOf(id)?.stop();
  await adaptKernel(app, specs, (id) => lessonOf(id)?.stop(CRASHED));
  await activate(app, (panel, widget) => {
    const lesson = new BrowserLesson(panel, widget);
    lessons.push(lesson);
    panel.disposed.connect(() => lessons.splice(lessons.indexOf(lesson), 1));
    return lesson;
  });
  const { Widget } = await load("@lumino/widgets");
  const bar = Object.assign(new Widget(), { id: "svm-work" });
  bar.node.append(...work.makeBar());
  app.shell.add(bar, "top", { rank: 1000 });
  // Asked only once there is something to keep, since Firefox puts the question to the learner.
  const persist = ({ target }) => {
    if (!target.closest(".cm-content")) return;
    removeEventListener("keydown", persist, true);
    navigator.storage?.persist();
  };
  addEventListener("keydown", persist, true);

  await work.update(course);
  follow(app, course.first);
}

/** Wake each notebook that comes to the front, and keep the address on it for a reload. */
function follow({ shell, commands, restored }, first) {
  const key = `svm-course last ${home}`;
  const awake = new WeakSet();
  const see = async (panel) => {
    const lesson = lessons.find((other) => other.panel === panel);
    if (!lesson) return;
    lessons.unshift(...lessons.splice(lessons.indexOf(lesson), 1));
    await panel.context.ready;
    fetchPython(home).catch(console.warn);
    const remember = () => {
      localStorage.setItem(key, panel.context.path);
      history.replaceState(null, "", `?${new URLSearchParams({ path: panel.context.path })}`);
    };
    remember();
    for (const old of lessons.slice(MOST_KERNELS)) {
      if (awake.delete(old)) old.panel.sessionContext.shutdown();
    }
    if (awake.has(lesson)) return;
    awake.add(lesson);
    panel.context.pathChanged.connect(remember);
    await panel.revealed;
    const cell = panel.content.widgets.find(({ model }) => model.id === asked.get("cell"));
    if (cell && panel.context.path === asked.get("path")) {
      asked.delete("cell");
      lesson.point(cell);
      // By then the text above it has been laid out.
      const block = cell.model.type === "code" ? "center" : "start"; // with its task above it
      setTimeout(() => cell.node.scrollIntoView({ block }), 500);
    }
    await lesson.wake();
  };
  shell.currentChanged.connect((_, { newValue }) => see(newValue));
  // JupyterLab's current notebook is the one with the focus, which a new one does not always get.
  setInterval(() => {
    const shown = lessons.find(({ panel }) => panel.isVisible);
    if (shell.currentWidget || !shown || document.querySelector("dialog[open]")) return;
    if (!awake.has(shown)) see(shown.panel);
    if (document.activeElement === document.body) shell.activateById(shown.panel.id);
  }, 500);
  restored.then(async () => {
    if (innerWidth < 1000) shell.collapseLeft();
    if (asked.has("path")) return;
    const open = (path) => commands.execute("docmanager:open", { path });
    await open(localStorage.getItem(key) ?? first).catch(() => open(first));
  });
}

register(async () => {
  const [kernel, server, services] = await Promise.all(
    ["@jupyterlite/kernel", "@jupyterlite/server", "@jupyterlab/services"].map(load),
  );
  const { IKernelSpecs, IKernelClient } = kernel;
  return {
    id: "svm-course:plugin",
    autoStart: true,
    requires: [IKernelSpecs, IKernelClient, services.IDefaultDrive, server.IServiceWorkerManager],
    activate: start,
  };
});
