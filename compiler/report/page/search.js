// Finding names by a part of them, and by a near miss.

/** @param {string} query */
function isPattern(query) {
    return /[*?]/.test(query);
}

/**
 * As `cvarc where` takes a pattern. Only the latest star is ever tried again, so none takes exponential time.
 * @param {string} pattern
 * @param {string} name
 */
function fitsPattern(pattern, name) {
    let [next, afterStar, starReached] = [0, -1, 0];
    for (let at = 0; at < name.length; ) {
        if (pattern[next] === "*") [afterStar, starReached] = [++next, at];
        else if (pattern[next] === "?" || pattern[next] === name[at]) [next, at] = [next + 1, at + 1];
        else if (afterStar >= 0) [next, at] = [afterStar, ++starReached];
        else return false;
    }
    return /^\**$/.test(pattern.slice(next));
}

/**
 * Commas separate alternatives; within one, every word must occur. A word with * or ? must fit a whole name.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
function matcher(query) {
    const choices = query.toLowerCase().split(",").map((choice) => choice.split(" ").filter(Boolean));
    const wanted = choices.filter((words) => words.length > 0);
    if (wanted.length === 0) return () => true;
    return (text) => {
        const lower = text.toLowerCase();
        const occurs = (/** @type {string} */ word) =>
            isPattern(word) ? lower.split(/[\s=,'()]/).some((name) => fitsPattern(word, name)) : lower.includes(word);
        return wanted.some((words) => words.every(occurs));
    };
}

/**
 * The shortest name that matches, which is the very name if there is one.
 * @template {{name: string}} Item
 * @param {Item[]} items
 * @param {string} query
 * @returns {Item | undefined}
 */
function bestMatch(items, query) {
    const matches = matcher(query);
    let best;
    for (const item of items) {
        if ((!best || item.name.length < best.name.length) && matches(item.name)) best = item;
    }
    return best;
}

/**
 * @param {string} one
 * @param {string} other
 */
function editDistance(one, other) {
    const costs = Array.from({ length: other.length + 1 }, (_, length) => length);
    for (let row = 0; row < one.length; row++) {
        let diagonal = costs[0]++;
        for (let column = 0; column < other.length; column++) {
            const replacing = diagonal + Number(one[row] !== other[column]);
            diagonal = costs[column + 1];
            costs[column + 1] = Math.min(replacing, diagonal + 1, costs[column] + 1);
        }
    }
    return costs[other.length];
}

/**
 * Those that `typed` may be a part of or a slip for, likeliest first.
 * @template {{name: string}} Item
 * @param {Item[]} items
 * @param {string} typed
 */
function nearNames(items, typed) {
    const MOST_SLIPS = 2;
    const LONGEST_COMPARED = 100;
    const matches = matcher(typed);
    const holders = items.filter((item) => matches(item.name));
    if (holders.length > 0 || typed.length > LONGEST_COMPARED) return holders;
    return items
        .filter((item) => Math.abs(item.name.length - typed.length) <= MOST_SLIPS)
        .map((item) => ({ item, slips: editDistance(item.name.toLowerCase(), typed.toLowerCase()) }))
        .filter(({ slips }) => slips <= MOST_SLIPS)
        .sort((one, other) => one.slips - other.slips)
        .map(({ item }) => item);
}
