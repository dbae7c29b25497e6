// Opening a file as a new draft, and downloading a draft as the file that it came from.

import { byId, element, say } from "./dom.js";
import { post } from "./server.js";
import { shelve, shelved } from "./storage.js";

const MAX_BYTES = 40_000_000;
const opened = new Map(); // for as long as the page is open, even if the browser has no room

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: () => reject(new Error(`Cannot read ${file.name}. Choose a file, not a folder.`)) });
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });

function offer(name, content) {
  const link = element("a", { href: URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function setUpFiles(editor, draft, onOpen) {
  async function open(file) {
    if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 40 MB. Use motjuste review in a terminal.`);
    const [data, key] = [await base64Of(file), `files.${Date.now()}`];
    const document = await post("page/file/open", { name: file.name, data }, { doing: "Opening", show: say });
    const hadText = editor.text.trim() !== "";
    opened.set(key, data);
    const isKept = await shelve(key, () => data).then(() => true, () => false);
    if (!draft.start({ ...document, name: file.name, file: key })) return;
    if (!isKept) byId("unsaved").textContent = "The browser cannot keep this file. Download it before you leave.";
    onOpen();
    say(`Opened ${file.name}.${hadText ? " What you had is under Drafts." : ""}`);
  }

  async function download() {
    const [{ name, file }, { text }] = [draft.record, editor];
    if (!file) return offer("draft.txt", text);
    try {
      const data = opened.get(file) ?? (await shelved(file));
      if (data === undefined) throw new Error(`The browser no longer has ${name}.`);
      const answer = await post("page/file/save", { name, data, text }, { doing: "Preparing the file", show: say });
      offer(name, Uint8Array.from(atob(answer.data), (character) => character.charCodeAt(0)));
    } catch (error) {
      offer(`${name}.txt`, text);
      say(`${error.message} Its text was downloaded as ${name}.txt, in UTF-8 and with Unix line ends.`);
    }
  }

  const tryToOpen = (file) => file && open(file).catch((error) => say(error.message));
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await tryToOpen(target.files[0]);
    target.value = "";
  };
  byId("download").onclick = download;
  window.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  window.addEventListener("drop", (event) => hasFiles(event) && (event.preventDefault(), tryToOpen(event.dataTransfer.files[0])));
}
