// Runs `cvarc lsp`, and keeps it told of the settings and the chosen device.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @typedef {{profile: string, platform: string}} Device */
/** @typedef {Device & {parent: string | null}} Profile */
/**
 * @typedef {{root: string, dialect: string | null, engine: string | null, release: string | null,
 *     lacksEngine: boolean, lacksDevice: boolean}} Project
 */

const PAUSE_MS = 300;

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

/**
 * VS Code expands neither in an extension's settings. The server does the same for the engine's path.
 * @param {string} path
 * @param {string | undefined} folder
 */
function expanded(path, folder) {
    return path.replace(/^\$\{workspaceFolder\}/, () => folder ?? ".").replace(/^~(?=$|[\\/])/, () => homedir());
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
    #afterCheck;
    /** @type {NodeJS.Timeout | undefined} */
    #pause;

    /**
     * @param {import("vscode").LogOutputChannel} log
     * @param {() => Device | undefined} chosenDevice
     * @param {() => void} afterCheck Called when the server has sent findings.
     */
    constructor(log, chosenDevice, afterCheck) {
        this.#log = log;
        this.#chosenDevice = chosenDevice;
        this.#afterCheck = afterCheck;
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

    /**
     * Undefined if the file is in no project, or the server is not running.
     * @param {import("vscode").Uri} file
     * @returns {Promise<Project | undefined>}
     */
    async describeProject(file) {
        const client = await this.#runningClient();
        const request = { command: "cvarc.describeProject", arguments: [file.toString()] };
        // A server of the last release refuses this command.
        return await client?.sendRequest("workspace/executeCommand", request).catch(() => undefined) ?? undefined;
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
        const options = { cwd: workspace.workspaceFolders?.[0]?.uri.fsPath };
        const command = expanded(workspace.getConfiguration("cvarc").get("path", "") || "cvarc", options.cwd);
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
            middleware: {
                handleDiagnostics: (file, findings, next) => {
                    next(file, findings);
                    // A question at each keystroke would keep the server from skipping to the latest text.
                    clearTimeout(this.#pause);
                    this.#pause = setTimeout(this.#afterCheck, PAUSE_MS);
                },
            },
        });
        await this.#client.start();
    }
}
