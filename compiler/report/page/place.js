// The reader's place in a view: how far it is scrolled, which lists are unfolded, and what has the focus. Every step
// draws the view afresh, so these are noted before and put back after.

const MOST_UNFOLDED_AT_A_TIME = 500;

/**
 * @typedef {{index: number, text: string | null}} Mark A link or button of the view, known by its position.
 * @typedef {{scrolls: number[], unfolded: Map<string, number>, focus: Mark | null}} Place
 */

const folds = {
    /**
     * How many items each unfolded list shows. A list is known by its position among those of the item that holds it.
     * @type {Map<string, number>}
     */
    unfolded: new Map(),
    holder: "",
    listsSoFar: 0,
};

/**
 * The link or button of the view that had the focus last. The focus returns there from the explanation.
 * @type {Mark | null}
 */
let latestFocus = null;

/**
 * @param {string} holder
 * @param {() => HTMLElement} draw
 */
function drawnWithin(holder, draw) {
    const outer = { holder: folds.holder, listsSoFar: folds.listsSoFar };
    Object.assign(folds, { holder, listsSoFar: 0 });
    const node = draw();
    Object.assign(folds, outer);
    return node;
}

/**
 * The first items, and a button that draws more of them in its place.
 * @template Item
 * @param {Item[]} items
 * @param {number} count
 * @param {(item: Item) => HTMLElement} draw
 * @param {(count: number) => string} label
 */
function firstOf(items, count, draw, label = (rest) => `and ${rest} more`) {
    const key = `${folds.holder}/${folds.listsSoFar++}`;
    /** @type {(from: number, to: number) => HTMLElement[]} */
    const drawRange = (from, to) => {
        const end = to > 0 && items.length <= to + 1 ? items.length : to;
        const nodes = items.slice(from, end).map((item, at) => drawnWithin(`${key}.${from + at}`, () => draw(item)));
        if (end >= items.length) return nodes;
        const more = make("button", { class: "more" }, label(items.length - end));
        clickable(more, () => {
            folds.unfolded.set(key, end + MOST_UNFOLDED_AT_A_TIME);
            const added = drawRange(end, end + MOST_UNFOLDED_AT_A_TIME);
            more.replaceWith(...added);
            (added[0].querySelector("a") ?? added[0]).focus({ preventScroll: true });
        });
        return [...nodes, more];
    };
    return drawRange(0, folds.unfolded.get(key) ?? count);
}

function stopsOfView() {
    const stops = document.querySelectorAll(":is(#heading, #tabs, #sheet):not([hidden]) :is(a, button)");
    return /** @type {HTMLElement[]} */ ([...stops]);
}

/**
 * @param {Element | null | undefined} node
 * @returns {Mark | null}
 */
function markOf(node) {
    const index = stopsOfView().findIndex((stop) => stop === node);
    return node && index >= 0 ? { index, text: node.textContent } : null;
}

/** @param {Mark | null} mark */
function stopAt(mark) {
    const stop = mark && stopsOfView()[mark.index];
    return stop && stop.textContent === mark?.text ? stop : null;
}

/** @returns {Place} */
function presentPlace() {
    if (!byId("explanation").contains(document.activeElement)) latestFocus = markOf(document.activeElement);
    const { scrollTop, scrollLeft } = byId("values");
    return { scrolls: [scrollTop, scrollLeft, byId("sheet").scrollTop], unfolded: folds.unfolded, focus: latestFocus };
}

/**
 * The link that must stay put when the sheet changes its width: the one in focus, or else the first in sight.
 * @param {Place} place
 */
function anchorOf(place) {
    const { top, bottom } = byId("sheet").getBoundingClientRect();
    const isInSight = (/** @type {HTMLElement} */ stop) => {
        const box = stop.getBoundingClientRect();
        return box.top >= top && box.top < bottom;
    };
    const focused = stopAt(place.focus);
    const stop = focused && isInSight(focused) ? focused : stopsOfView().find(isInSight);
    return { mark: markOf(stop), top: stop?.getBoundingClientRect().top ?? 0 };
}

/** @param {ReturnType<typeof anchorOf>} anchor */
function returnToAnchor({ mark, top }) {
    const stop = stopAt(mark);
    if (stop) byId("sheet").scrollTop += stop.getBoundingClientRect().top - top;
}
