// Finding names by a part of them, and by a near miss.

/**
 * Commas separate alternatives; within one, every word must occur.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
function matcher(query) {
    const choices = query.toLowerCase().split(",").map((choice) => choice.split(" ").filter(Boolean));
    const wanted = choices.filter((words) => words.length > 0);
    if (wanted.length === 0) return () => true;
    return (text) => {
        const lower = text.toLowerCase();
        return wanted.some((words) => words.every((word) => lower.includes(word)));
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
