// The learner's files as bytes. JupyterLite goes by a file's name, and would spoil a table that is
// not in UTF-8. A file that the browser has not stored is the site's.

const [FOLDER_MODE, FILE_MODE] = [0o40777, 0o100666];

const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function bytesOf({ format, content }) {
  if (format === "base64") return fromBase64(content);
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);
}

function modelOf(path, bytes) {
  let model = { type: "file", format: "base64", mimetype: "application/octet-stream" };
  let content;
  try {
    content = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    model = { type: "file", format: "text", mimetype: "text/plain" };
    if (path.endsWith(".ipynb")) {
      content = JSON.parse(content.trimStart());
      model = { type: "notebook", format: "json", mimetype: "application/json" };
    }
  } catch {
    content ??= toBase64(bytes);
  }
  return { ...model, content, size: bytes.length };
}

/** This JupyterLab would join the lines of a stored printout with commas. */
function joinPrintouts(model) {
  const outputs = [model?.content?.cells].flat().flatMap((cell) => cell?.outputs);
  for (const output of outputs) if (Array.isArray(output?.text)) output.text = output.text.join("");
  return model;
}

export class Files {
  /** `drive` is JupyterLite's, whose uploads now come here. */
  constructor(drive) {
    this.drive = drive;
    const get = drive.get.bind(drive);
    drive.get = async (...request) => joinPrintouts(await get(...request));
    const save = drive.save.bind(drive);
    drive.save = (path, { name, ...model }) => {
      if (model.format !== "base64") return save(path, model);
      if (!model.chunk) return this.write(path, fromBase64(model.content));
      return save(path, path.endsWith(".ipynb") ? { name, ...model } : model); // nameless, it is not decoded
    };
  }

  async paths() {
    return (await this.drive.storage).keys();
  }

  /** All that the browser has stored, by path. */
  async stored() {
    const files = new Map();
    await (await this.drive.storage).iterate((model, path) => {
      if (model.type !== "directory") files.set(path, bytesOf(model));
    });
    return files;
  }

  async write(path, bytes) {
    const folder = path.replace(/\/?[^/]*$/, "");
    if (folder && !(await this.#find(folder))) await this.write(folder, null);
    const now = new Date().toISOString();
    const model = {
      ...(bytes ? modelOf(path, bytes) : { type: "directory", format: "json", content: null }),
      name: path.split("/").pop(),
      path,
      created: now,
      last_modified: now,
      writable: true,
    };
    await (await this.drive.storage).setItem(path, model);
    this.drive.fileChanged.emit({ type: "new", oldValue: null, newValue: model });
    return model;
  }

  /** Answer the kernels of this tab, whose requests the service worker passes on. */
  serve(tab) {
    new BroadcastChannel(`svm-drive ${tab}`).onmessage = async ({ data }) => {
      const value = await this.#answer(data.request).catch((error) => ({
        errno: error.name === "QuotaExceededError" ? "ENOSPC" : "EIO",
      }));
      const replies = new BroadcastChannel(data.replyTo);
      replies.postMessage(value ?? null);
      replies.close();
    };
  }

  async #find(path, content = false) {
    if (!path && !content) return { type: "directory" };
    return this.drive.get(encodeURIComponent(path), { content }).catch(() => null);
  }

  async #answer({ method, path: whole, data }) {
    const path = whole.replace(/^\/+/, "");
    if (method === "put") return void (await this.write(path, fromBase64(data.data)));
    if (method === "mknod")
      return void (await this.write(path, data.mode & 0o40000 ? null : new Uint8Array()));
    const model = await this.#find(path, ["get", "readdir", "rename", "rmdir"].includes(method));
    const isFolder = model?.type === "directory";
    const mode = isFolder ? FOLDER_MODE : FILE_MODE;
    if (method === "lookup") return { ok: Boolean(model), mode };
    if (!model) return { errno: "ENOENT" };
    if (method === "getmode") return mode;
    if (method === "get") {
      const { format, content } = model;
      return { format, content: format === "json" ? JSON.stringify(content) : content };
    }
    if (method === "readdir") return model.content.map(({ name }) => name);
    if (method === "getattr") {
      const [size, time] = [model.size ?? 0, model.last_modified ?? new Date(0).toISOString()];
      const blocks = { blksize: 4096, blocks: Math.ceil(size / 4096) };
      return {
        dev: 1,
        nlink: 1,
        uid: 0,
        gid: 0,
        rdev: 0,
        size,
        ...blocks,
        atime: time,
        mtime: time,
        ctime: time,
      };
    }
    if (method === "rename") {
      const target = data.newPath.replace(/^\/+/, "");
      if (isFolder) return void (await this.drive.rename(path, target));
      await this.write(target, bytesOf(model));
    } else if (isFolder && model.content.length > 0) return { errno: "ENOTEMPTY" };
    await this.drive.delete(encodeURIComponent(path));
  }
}
