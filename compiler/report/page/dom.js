// Building the page. Text from the config only ever goes in as text nodes and attribute values, never as markup.

const MOST_BREAKS = 50;
const AFTER_FOLDERS = /(?<=[/\\])/;
// After a separator that ends more than a short prefix, and between the words of a very long part.
const WITHIN_NAMES = /(?<=\w{3}[_.]|,)|(?<=[A-Za-z]{20}[a-z])(?=[A-Z])/;

// Characters that would reorder or hide the text around them.
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\ufeff]/gu;

/** @typedef {Node | string | null | (Node | string | null)[]} Content */

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function control(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} text */
function visible(text) {
    return text.replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * A list may be of any length, where spreading it into arguments would fail.
 * @param {HTMLElement} parent
 * @param {...Content} children Null stands for nothing.
 */
function fill(parent, ...children) {
    parent.replaceChildren();
    for (const child of children.flat()) {
        if (child !== null) parent.append(typeof child === "string" ? visible(child) : child);
    }
    return parent;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null>} attributes Null leaves one out.
 * @param {...Content} children
 */
function make(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [key, value] of Object.entries(attributes)) {
        if (value !== null) node.setAttribute(key, visible(String(value)));
    }
    return fill(node, ...children);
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
 * Such a click on a link is the browser's to handle.
 * @param {MouseEvent} event
 */
function isModified(event) {
    return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}

/**
 * Lets a long name or path wrap after its separators.
 * @param {string} text
 */
function breakable(text, separators = WITHIN_NAMES) {
    const parts = text.split(separators);
    return parts.length > MOST_BREAKS ? [text] : parts.flatMap((part) => [make("wbr", {}), part]).slice(1);
}

/** @param {string} place */
function placeLabel(place) {
    return place ? make("span", { class: "place" }, breakable(place, AFTER_FOLDERS)) : null;
}

/** @param {string} setBy */
function tagChip(setBy) {
    return make("span", { class: "chip", "data-tag": setBy || null }, setBy || "lost in merging");
}

/** @param {...Content} children */
function emptyNote(...children) {
    return make("p", { class: "empty" }, ...children);
}

/**
 * A heading over some content, or nothing if there is none.
 * @param {string} heading
 * @param {Node[]} children
 */
function section(heading, children) {
    return children.length > 0 ? make("section", { "aria-label": heading }, make("h3", {}, heading), children) : null;
}

/**
 * @param {Node[]} nodes
 * @param {string} separator
 */
function separated(nodes, separator) {
    return nodes.flatMap((node, index) => (index > 0 ? [separator, node] : [node]));
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
    return Math.max(low, Math.min(value, high));
}

/**
 * In the order in which the keys first occur.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function grouped(items, keyOf) {
    /** @type {Map<Key, Item[]>} */
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key)?.push(item);
    }
    return groups;
}
