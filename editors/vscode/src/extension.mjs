// Connects VS Code's commands and events to the server and the picker. All that is known about config is the server's.

import { commands, window, workspace } from "vscode";
import { CHOOSE_COMMAND, Picker, activeConfigFile } from "./picker.mjs";
import { Server } from "./server.mjs";

/** @type {Server} */
let server;

/** @param {Picker} picker */
async function chooseProfile(picker) {
    const profiles = await server.listProfiles(activeConfigFile());
    if (profiles && await picker.choose(profiles))
        await server.sendSettings();
}

/** @param {import("vscode").ConfigurationChangeEvent} change */
async function followSettings(change) {
    if (change.affectsConfiguration("cvarc.path"))
        await server.restart();
    else if (change.affectsConfiguration("cvarc"))
        await server.sendSettings();
}

/** @param {import("vscode").ExtensionContext} context */
export function activate(context) {
    const log = window.createOutputChannel("cvarc", { log: true });
    const picker = new Picker(context.workspaceState);
    server = new Server(log, () => picker.device);
    context.subscriptions.push(
        log,
        picker,
        commands.registerCommand(CHOOSE_COMMAND, () => chooseProfile(picker)),
        commands.registerCommand("cvarc.restart", () => server.restart()),
        workspace.onDidChangeConfiguration(followSettings),
        window.onDidChangeActiveTextEditor(() => picker.refresh()),
        workspace.onDidOpenTextDocument(() => picker.refresh()), // This also reports a change of language.
    );
    return server.restart();
}

export function deactivate() {
    return server.stop();
}
