// Calls to the server, and what to say while one is slow or after it has failed.

const WAITS = [
  [400, (doing) => `${doing}…`],
  [4000, (doing) => `${doing}… The first use of a language downloads its model, which can take minutes.`],
  [30000, () => "The server has not answered yet. Unless its terminal shows a download, start motjuste serve again."],
];

/** `show` is told of a wait, and of its end with an empty text. */
export async function post(path, record, { signal, doing, show }) {
  let shown = false;
  const timers = WAITS.map(([delay, message]) => setTimeout(() => (shown = true) && show(message(doing)), delay));
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(record), signal };
  try {
    const response = await fetch(path, request).catch(() => {
      throw new Error("The server does not answer. Start motjuste serve again; your text is safe here.", { cause: "silence" });
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer !== undefined) return answer;
    throw new Error(answer?.error ?? `The server failed (${response.status}). See its terminal, and try again.`);
  } finally {
    timers.forEach(clearTimeout);
    if (shown && !signal?.aborted) show("");
  }
}
