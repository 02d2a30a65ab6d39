// Gives VS Code a key and a button for `judge lsp`, which does all the work.
"use strict";

const { execFile } = require("child_process");
const { homedir } = require("os");
const { join } = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client, panel;

// Says whether a command is a `judge` that can serve an editor.
function canServe(command) {
  return new Promise((resolve) => {
    const process = execFile(command, ["lsp"], { timeout: 60000 }, (error) => resolve(!error));
    process.stdin?.on("error", () => {}).end(); // at which the server ends
  });
}

// Starts the server, or says what is missing. It is started only when a check is asked for.
async function startedClient() {
  if (client?.isRunning()) return client;
  const named = vscode.workspace.getConfiguration("banrye").get("command");
  // An editor that was opened from the desktop may lack the folder that pipx installs into.
  for (const command of [named, join(homedir(), ".local", "bin", named)]) {
    if (await canServe(command)) {
      const options = { documentSelector: [{ scheme: "file" }] };
      client = new LanguageClient("banrye", "Banrye", { command, args: ["lsp"] }, options);
      await client.start();
      return client;
    }
  }
  vscode.window.showErrorMessage(
    vscode.l10n.t(
      'Banrye could not run "{0}". Install it with its extra "editor", or give its path in the setting banrye.command. On Windows, open the folder in WSL first.',
      named,
    ),
  );
  return null;
}

// Shows a check's page beside the editor, which keeps the focus.
function showPage(page) {
  if (!panel) {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    panel = vscode.window.createWebviewPanel("banrye", "Banrye", place, { enableScripts: true, localResourceRoots: [] });
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.webview.html = page;
  panel.reveal(undefined, true);
}

async function checkFile() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !vscode.workspace.isTrusted) return;
  if (document.isDirty && !(await document.save())) return;
  const server = await startedClient();
  const request = { command: "banrye.check", arguments: [document.uri.toString()] };
  const result = await server?.sendRequest("workspace/executeCommand", request);
  if (result) showPage(result.page);
}

exports.activate = (context) => {
  context.subscriptions.push(vscode.commands.registerCommand("banrye.checkFile", checkFile));
};
exports.deactivate = () => client?.stop();
