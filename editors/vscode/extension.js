// Starts `motjuste lsp` with the user's settings, and again whenever they change.

const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["markdown", "mdx", "latex", "plaintext"];
let client;
let turn = Promise.resolve();

function argumentsOf(settings) {
  const valued = ["lang", "level", "spelling", "style", "thesaurus"].filter((name) => settings[name]);
  const switches = ["simpler", "formal", "fast"].filter((name) => settings[name]);
  const checks = settings.checks.join(",") || "none";
  return ["lsp", `--checks=${checks}`, ...valued.map((name) => `--${name}=${settings[name]}`), ...switches.map((name) => `--${name}`)];
}

/** Why a command cannot serve, if it cannot. With no input, a working server ends at once. */
function faultOf(command, args, options) {
  return new Promise((resolve) => {
    const child = execFile(command, args, options, (error, output, errors) => {
      const install = `Install it with pipx install ".[lsp]" in a clone of motjuste, or give its path in the setting motjuste.command.`;
      if (error?.code === "ENOENT") resolve(`The command "${command}" was not found. ${install}`);
      else resolve(error && (errors.trim() || error.message));
    });
    child.stdin.end();
  });
}

async function start() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("motjuste");
  const [{ command }, args] = [settings, argumentsOf(settings)];
  const options = { cwd: vscode.workspace.workspaceFolders?.[0].uri.fsPath };
  const fault = await faultOf(command, args, options);
  if (fault) {
    const chosen = vscode.window.showErrorMessage(`motjuste: ${fault}`, "Open settings");
    chosen.then((choice) => choice && vscode.commands.executeCommand("workbench.action.openSettings", "motjuste"));
    return;
  }
  const documentSelector = LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
  client = new LanguageClient("motjuste", "motjuste", { command, args, options }, { documentSelector });
  await client.start();
}

function restart() {
  return (turn = turn.then(start, start));
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("motjuste.restart", restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("motjuste") && restart()),
  );
  return restart();
}

async function deactivate() {
  const running = client;
  client = undefined;
  await running?.dispose().catch(() => {});
}

module.exports = { activate, deactivate };
