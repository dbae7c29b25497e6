// The dialog that lists the drafts, and the earlier versions of this one.

import { button, byId, element, say } from "./dom.js";
import { allDrafts } from "./draft.js";
import { shelved } from "./storage.js";

const dialog = byId("drafts");
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function row(title, text, at, ...buttons) {
  const words = text.match(/\S+/g)?.length ?? 0;
  const about = element("small", {}, `${when.format(at)}, ${words.toLocaleString()} word${words === 1 ? "" : "s"}`);
  return element("li", {}, element("span", {}, title || text.trim().slice(0, 60) || "Empty", about), ...buttons);
}

export function setUpShelf(editor, draft) {
  function restore(text) {
    dialog.close();
    editor.become(text);
    say("Restored. Undo takes that back.");
  }

  function remove(record) {
    if (confirm("Delete this draft and its versions for good?")) draft.remove(record);
    show();
  }

  async function show() {
    const versions = (await shelved(`versions.${draft.record.id}`).catch(() => [])) ?? [];
    const rows = allDrafts().map((record) => {
      const actions = [button(() => draft.open(record) && dialog.close(), "Open"), button(() => remove(record), "Delete")];
      return row(record.name, record.text, record.updated, ...(record.id === draft.record.id ? ["open now"] : actions));
    });
    byId("draft-list").replaceChildren(...rows);
    const earlier = versions.map(({ text, at }) => row("", text, at, button(() => restore(text), "Restore")));
    byId("version-list").replaceChildren(...(earlier.length ? earlier : [element("li", {}, "None yet.")]));
    if (!dialog.open) dialog.showModal();
  }

  byId("show-drafts").onclick = show;
  byId("new").onclick = () => draft.start({ text: "" });
  dialog.onclose = () => editor.area.focus({ preventScroll: true });
}
