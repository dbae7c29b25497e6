// The switches, the checks and the terms that are kept for good.

import { byId } from "./dom.js";
import { onStored, store, stored } from "./storage.js";

const forms = { settings: byId("settings"), checks: byId("checks") };
const controls = forms.settings.elements;

/** It announces "change" with what changed: a control's name, or "terms". */
export class Settings extends EventTarget {
  terms = stored("terms") ?? [];

  constructor() {
    super();
    for (const [key, form] of Object.entries(forms)) {
      const chosen = stored(key);
      for (const control of chosen ? form.elements : []) {
        if (control.type === "checkbox") control.checked = control.name in chosen;
        else control.value = chosen[control.name] ?? "";
      }
      form.addEventListener("change", ({ target }) => {
        store(key, Object.fromEntries(new FormData(form)));
        this.#changed(target.name);
      });
    }
    controls.review.checked ||= "repeats" in (stored("settings") ?? {}); // its name in version 0.1
    onStored((key) => key === "terms" && this.#setTerms(stored("terms") ?? []));
    this.#show();
  }

  get forSuggestions() {
    const { simpler, formal, spelling, lang } = controls;
    return { simpler: simpler.checked, formal: formal.checked, spelling: spelling.value || null, lang: lang.value || null };
  }

  get forReview() {
    const checks = [...forms.checks.querySelectorAll("input:checked")].map(({ name }) => name);
    const wanted = { checks, level: forms.checks.elements.level.value, keep: this.terms, lang: controls.lang.value || null };
    return controls.review.checked ? wanted : null;
  }

  turnOnReview() {
    if (!controls.review.checked) controls.review.click();
  }

  keep(term) {
    this.#setTerms([...new Set([...this.terms, term.toLowerCase()])]);
    store("terms", this.terms);
  }

  forget(term) {
    this.#setTerms(this.terms.filter((other) => other !== term));
    store("terms", this.terms);
  }

  /** The picker shows only if the server has a choice. */
  async offerLanguages(chosen = stored("settings")?.lang) {
    const { languages = [] } = await fetch("health").then((response) => response.json()).catch(() => ({}));
    if (languages.length < 2) return;
    const names = new Intl.DisplayNames(["en"], { type: "language" });
    controls.lang.append(...languages.map((code) => new Option(names.of(code), code, false, code === chosen)));
    controls.lang.hidden = false;
    if (controls.lang.selectedIndex > 0) this.#changed("lang");
  }

  chooseLanguage(code) {
    if (code === controls.lang.value || ![...controls.lang.options].some(({ value }) => value === code)) return;
    controls.lang.value = code;
    this.#changed("lang");
  }

  #setTerms(terms) {
    this.terms = terms;
    this.#changed("terms");
  }

  #changed(detail) {
    this.#show();
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }

  #show() {
    document.documentElement.dataset.theme = controls.theme.value;
    byId("draft").lang = controls.lang.value;
    byId("panel").hidden = !controls.review.checked;
  }
}
