// The device that hints follow: its item in the status bar, and the list to choose it from.

import { StatusBarAlignment, languages, window } from "vscode";
import { DOCUMENTS } from "./server.mjs";

/** @typedef {import("./server.mjs").Device} Device */
/** @typedef {import("vscode").QuickPickItem & {device?: Device}} Choice */

export const CHOOSE_COMMAND = "cvarc.chooseProfile";
const ALL_PROFILES = "All profiles";
const DEVICE_KEY = "device";

/** The active editor's file, if the server is told of it. */
export function activeConfigFile() {
    const document = window.activeTextEditor?.document;
    return document && languages.match(DOCUMENTS, document) ? document.uri : undefined;
}

export class Picker {
    #item = window.createStatusBarItem("profile", StatusBarAlignment.Right);
    #state;

    /** @param {import("vscode").Memento} state Keeps the choice, since a team often shares the workspace's settings. */
    constructor(state) {
        this.#state = state;
        this.#item.name = "cvarc Device Profile";
        this.#item.command = CHOOSE_COMMAND;
        this.show(false);
    }

    /** @returns {Device | undefined} */
    get device() {
        return this.#state.get(DEVICE_KEY);
    }

    /** @param {boolean} isMissing Whether the active file's project lacks the chosen device. */
    show(isMissing) {
        const name = this.device?.profile ?? ALL_PROFILES;
        this.#item.text = isMissing ? `$(warning) ${name} (not found)` : `$(device-mobile) ${name}`;
        this.#item.tooltip = isMissing
            ? "This project has no such device, so cvarc's hints follow all profiles. Click to choose another"
            : "Choose the device profile that cvarc's hints follow";
        if (activeConfigFile())
            this.#item.show();
        else
            this.#item.hide();
    }

    /**
     * Returns whether a choice was made.
     * @param {import("./server.mjs").Profile[]} profiles
     */
    async choose(profiles) {
        /** @type {Choice[]} */
        const choices = [{ label: ALL_PROFILES, description: "mark only the lines that lose everywhere" }];
        for (const { profile, platform, parent } of profiles) {
            const description = parent ? `${platform}, based on ${parent}` : platform;
            choices.push({ label: profile, description, device: { profile, platform } });
        }
        const placeHolder = profiles.length > 0
            ? "The device profile that hints follow"
            : "No profiles were found. Open one of a project's ini files, and mend any errors";
        const choice = await window.showQuickPick(choices, { placeHolder, matchOnDescription: true });
        if (!choice)
            return false;
        await this.#state.update(DEVICE_KEY, choice.device);
        return true;
    }

    dispose() {
        this.#item.dispose();
    }
}
