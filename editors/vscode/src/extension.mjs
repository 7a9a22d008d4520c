// Connects VS Code's commands and events to the server and the status bar.
// All that is known about config is the server's.

import { commands, window, workspace } from "vscode";
import { ENGINE_COMMAND, EngineStatus, chooseEngine } from "./engine.mjs";
import { CHOOSE_COMMAND, Picker, activeConfigFile } from "./picker.mjs";
import { Server } from "./server.mjs";

/** @type {Server} */
let server;
/** @type {Picker} */
let picker;
/** @type {EngineStatus} */
let engineStatus;

async function refreshStatus() {
    const file = activeConfigFile();
    const project = file && await server.describeProject(file);
    if (file !== activeConfigFile())
        return; // The change of editor has asked again.
    picker.show(project?.lacksDevice ?? false);
    engineStatus.show(project);
}

async function chooseProfile() {
    const profiles = await server.listProfiles(activeConfigFile());
    if (profiles && await picker.choose(profiles))
        await server.sendSettings();
    await refreshStatus();
}

async function restart() {
    await server.restart();
    await refreshStatus();
}

/** @param {import("vscode").ConfigurationChangeEvent} change */
async function followSettings(change) {
    if (change.affectsConfiguration("cvarc.path")) {
        await restart();
    } else if (change.affectsConfiguration("cvarc")) {
        await server.sendSettings();
        await refreshStatus();
    }
}

/** @param {import("vscode").ExtensionContext} context */
export function activate(context) {
    const log = window.createOutputChannel("cvarc", { log: true });
    picker = new Picker(context.workspaceState);
    engineStatus = new EngineStatus();
    server = new Server(log, () => picker.device, refreshStatus);
    context.subscriptions.push(
        log,
        picker,
        engineStatus,
        commands.registerCommand(CHOOSE_COMMAND, chooseProfile),
        commands.registerCommand(ENGINE_COMMAND, chooseEngine),
        commands.registerCommand("cvarc.restart", restart),
        workspace.onDidChangeConfiguration(followSettings),
        window.onDidChangeActiveTextEditor(refreshStatus),
        workspace.onDidOpenTextDocument(refreshStatus), // This also reports a change of language.
    );
    return restart();
}

export function deactivate() {
    return server.stop();
}
