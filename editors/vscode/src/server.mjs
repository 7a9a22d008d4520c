// Runs `cvarc lsp`, and keeps it told of the settings and the chosen device.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @typedef {{profile: string, platform: string}} Device */
/** @typedef {Device & {parent: string | null}} Profile */

export const DOCUMENTS = [
    { scheme: "file", language: "cvarc-ini" },
    { scheme: "file", pattern: "**/{cvarc,cvars}.yaml" },
];

/**
 * Why the command cannot serve, if it cannot. The client library would only say that it has no connection.
 * @param {string} command
 * @param {{cwd?: string}} options
 */
async function findProblem(command, options) {
    try {
        await promisify(execFile)(command, ["lsp", "--help"], { ...options, timeout: 30_000 });
        return undefined;
    } catch (error) {
        const { code, message } = /** @type {import("node:child_process").ExecFileException} */ (error);
        if (code === "ENOENT")
            return `The command "${command}" was not found. Put cvarc on your PATH, or give its path in cvarc.path.`;
        if (typeof code === "number")
            return `"${command}" has no language server. Set cvarc.path to cvarc 0.2.0 or later.`;
        return `"${command}" could not be run (${message}). Check the setting cvarc.path.`;
    }
}

/** @param {string} problem */
async function showProblem(problem) {
    if (await window.showErrorMessage(problem, "Open Settings"))
        await commands.executeCommand("workbench.action.openSettings", "cvarc.path");
}

export class Server {
    /** @type {LanguageClient | undefined} */
    #client;
    /** The latest start or stop. Each waits for the one before, so that two servers never run at once. */
    #transition = Promise.resolve();
    #log;
    #chosenDevice;

    /**
     * @param {import("vscode").LogOutputChannel} log
     * @param {() => Device | undefined} chosenDevice
     */
    constructor(log, chosenDevice) {
        this.#log = log;
        this.#chosenDevice = chosenDevice;
    }

    restart() {
        this.stop();
        return this.#enqueue(() => this.#start());
    }

    stop() {
        return this.#enqueue(async () => {
            const client = this.#client;
            this.#client = undefined;
            await client?.dispose();
        });
    }

    async sendSettings() {
        const client = await this.#runningClient();
        await client?.sendNotification("workspace/didChangeConfiguration", { settings: this.#settings() });
    }

    /**
     * Those of the file's project, or of all open projects. Undefined if the server cannot start, which it has said.
     * @param {import("vscode").Uri | undefined} file
     * @returns {Promise<Profile[] | undefined>}
     */
    async listProfiles(file) {
        if (!await this.#runningClient())
            await this.restart();
        const client = await this.#runningClient();
        const request = { command: "cvarc.listProfiles", arguments: file ? [file.toString()] : [] };
        return client?.sendRequest("workspace/executeCommand", request);
    }

    /** @param {() => Promise<void>} step */
    #enqueue(step) {
        this.#transition = this.#transition.then(step).catch((error) => this.#log.error(error));
        return this.#transition;
    }

    async #runningClient() {
        await this.#transition;
        return this.#client?.isRunning() ? this.#client : undefined;
    }

    #settings() {
        const { engine, dialect, bucket } = workspace.getConfiguration("cvarc");
        const { platform = "", profile = "" } = this.#chosenDevice() ?? {};
        return { engine, dialect, bucket, platform, profile };
    }

    async #start() {
        const command = workspace.getConfiguration("cvarc").get("path", "") || "cvarc";
        const options = { cwd: workspace.workspaceFolders?.[0]?.uri.fsPath };
        const problem = await findProblem(command, options);
        if (problem) {
            this.#log.error(problem);
            showProblem(problem); // Not awaited: the message may never be answered.
            return;
        }
        this.#client = new LanguageClient("cvarc", { command, args: ["lsp"], options }, {
            documentSelector: DOCUMENTS,
            initializationOptions: () => this.#settings(),
            outputChannel: this.#log,
        });
        await this.#client.start();
    }
}
