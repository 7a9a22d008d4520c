// Building the page. Text from the config only ever goes in as text nodes and attribute values, never as markup.

const MOST_BREAKS = 50;

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function control(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null>} attributes Null leaves one out.
 * @param {...(Node | string | null)} children
 */
function make(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [key, value] of Object.entries(attributes)) {
        if (value !== null) node.setAttribute(key, String(value));
    }
    node.append(...children.filter((child) => child !== null));
    return node;
}

/**
 * Takes a list of any length, where spreading it into arguments would not.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
function fill(parent, children) {
    const fragment = document.createDocumentFragment();
    children.forEach((child) => fragment.append(child));
    parent.replaceChildren(fragment);
    return parent;
}

/**
 * @param {HTMLElement} node
 * @param {() => void} action
 */
function clickable(node, action) {
    node.addEventListener("click", action);
    return node;
}

/**
 * Lets a long name wrap after its separators.
 * @param {string} text
 */
function breakable(text, separators = /(?<=[_.,])/) {
    const parts = text.split(separators);
    return parts.length > MOST_BREAKS ? [text] : parts.flatMap((part) => [part, make("wbr", {})]);
}

/** @param {string} text */
function breakablePath(text) {
    return breakable(text, /(?<=[/\\])/);
}

/** @param {string} setBy */
function tagChip(setBy) {
    return make("span", { class: "chip", "data-tag": setBy }, setBy);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Commas separate alternatives; within one, every word must occur.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
function matcher(query) {
    const choices = query.toLowerCase().split(",").map((choice) => choice.split(" ").filter(Boolean));
    const wanted = choices.filter((words) => words.length > 0);
    return (text) => {
        const lower = text.toLowerCase();
        return wanted.length === 0 || wanted.some((words) => words.every((word) => lower.includes(word)));
    };
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
    return Math.max(low, Math.min(value, high));
}
