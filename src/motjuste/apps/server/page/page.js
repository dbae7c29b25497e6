// The writing page: its parts, put together.

import { Asking } from "./asking.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { setUpFiles } from "./files.js";
import { Mirror } from "./mirror.js";
import { Panel } from "./panel.js";
import { Reviewing } from "./reviewing.js";
import { Settings } from "./settings.js";
import { setUpShelf } from "./shelf.js";

const [editor, settings] = [new Editor(), new Settings()];
const [mirror, draft] = [new Mirror(editor), new Draft(editor, () => settings.forSuggestions.lang ?? undefined)];
const reviewing = new Reviewing({ editor, mirror, draft, wanted: () => settings.forReview });
const panel = new Panel({ editor, mirror, reviewing, settings });

function around(selection) {
  const finding = reviewing.at(selection);
  panel.point(finding);
  return finding?.span;
}
const asking = new Asking({ editor, mirror, draft, around, controls: () => settings.forSuggestions });

settings.addEventListener("change", ({ detail }) => {
  asking.again();
  if (detail === "lang") draft.keepLanguage();
  if (["simpler", "formal", "spelling", "theme"].includes(detail)) return;
  const { checks = [], keep = [] } = (detail !== "lang" && settings.forReview) || {};
  reviewing.renew(({ check, context }) => checks.includes(check) && !keep.includes(context[1].toLowerCase()));
});
editor.addEventListener("load", () => settings.chooseLanguage(draft.record.lang));
setUpFiles(editor, draft, () => settings.turnOnReview());
setUpShelf(editor, draft);
draft.resume();
settings.offerLanguages(draft.record.lang);
