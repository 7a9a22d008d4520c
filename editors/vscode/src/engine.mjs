// Which engine and dialect the answers come from: their item in the status bar, and the way to name a missing engine.

import { ConfigurationTarget, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";

/** @typedef {import("./server.mjs").Project} Project */

export const ENGINE_COMMAND = "cvarc.chooseEngine";
const CHOOSE_BUTTON = "Choose Engine Folder";
const WARNING_COLOUR = new ThemeColor("statusBarItem.warningBackground");

export async function chooseEngine() {
    const [folder] = await window.showOpenDialog({
        title: "The Engine folder, or its parent",
        openLabel: "Use This Engine",
        defaultUri: workspace.workspaceFolders?.[0]?.uri,
        canSelectFiles: false,
        canSelectFolders: true,
    }) ?? [];
    const target = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
    if (folder)
        await workspace.getConfiguration("cvarc").update("engine", folder.fsPath, target);
}

/** @param {Project} project */
function summaryOf({ dialect, engine, release, lacksEngine }) {
    if (lacksEngine)
        return `$(warning) ${dialect ?? "No dialect"}, engine missing`;
    if (!dialect)
        return "$(error) Project not read";
    if (!engine)
        return `${dialect}, no engine`;
    return `${dialect}, engine ${release ?? engine.split(/[\\/]/).filter(Boolean).slice(-2).join("/")}`;
}

export class EngineStatus {
    #item = window.createStatusBarItem("engine", StatusBarAlignment.Right);
    /** @type {Set<string>} */
    #toldRoots = new Set();

    constructor() {
        this.#item.name = "cvarc Engine and Dialect";
        this.#item.command = ENGINE_COMMAND;
    }

    /** @param {Project | undefined} project That of the active file. */
    show(project) {
        if (!project) {
            this.#item.hide();
            return;
        }
        this.#item.text = summaryOf(project);
        this.#item.tooltip = `cvarc reads ${project.root} with ${project.engine ?? "no engine"}. `
            + "Click to choose an engine for projects whose cvarc.yaml names none.";
        this.#item.backgroundColor = project.lacksEngine ? WARNING_COLOUR : undefined;
        this.#item.show();
        if (project.lacksEngine && !this.#toldRoots.has(project.root))
            this.#offerToChoose(project.root); // Not awaited: the message may never be answered.
    }

    /** @param {string} root */
    async #offerToChoose(root) {
        this.#toldRoots.add(root);
        const message = "cvarc has no engine for this Unreal project, so its findings and hovers may be wrong.";
        if (await window.showWarningMessage(message, CHOOSE_BUTTON))
            await chooseEngine();
    }

    dispose() {
        this.#item.dispose();
    }
}
