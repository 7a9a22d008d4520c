// The limits that hold on a profile, and the states that the game may enter after boot.

/** @typedef {{cvar: Cvar, key: string, value: string, place: string, route: string}} ListLine */

/** @type {Record<string, string>} */
const WORDS_FOR_KEYS = { Min: "at least", Max: "at most", CVars: "is set to" };

/**
 * @param {number[]} packed
 * @returns {ListLine[]}
 */
function unpackLines(packed) {
    const { texts } = report;
    return runsOf(packed, 6).flatMap(([named, key, value, file, line, route]) => {
        const cvar = cvarNamed(texts[named]);
        const place = placeText(file, line);
        return cvar ? [{ cvar, key: texts[key], value: texts[value], place, route: texts[route] }] : [];
    });
}

/** @param {Profile} profile */
function limitListOf(profile) {
    return readTimeline(currentPlatform().limits, profile, here.bucket);
}

/** @param {Profile} profile */
function limitsOf(profile) {
    return unpackLines(report.lists[limitListOf(profile)]);
}

/**
 * @param {ListLine} line
 * @param {...Content} details
 */
function listLineRow({ cvar, key, value, place }, ...details) {
    const rule = make("span", { class: "rule" }, cvarLink(cvar), ` ${WORDS_FOR_KEYS[key]} `, make("b", {}, value));
    return make("div", { class: "locking" }, rule, ...details, placeLabel(place));
}

/**
 * @param {ListLine} line
 * @param {Profile} profile
 */
function limitRow(line, profile) {
    const decides = winnerOf(explanationOf(line.cvar, profile))?.place === line.place;
    const value = valueChip(line.cvar, profile, decides ? "clamped to " : "at boot: ");
    return listLineRow(line, value, make("span", {}, linked(line.route)));
}

/**
 * The limits of one cvar on one profile, for its explanation.
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function limitsOfValue(cvar, profile) {
    const lines = limitsOf(profile).filter((line) => line.cvar === cvar);
    return lines.map((line) => listLineRow(line, make("span", {}, linked(line.route))));
}

/**
 * Null if none of its lines is wanted.
 * @param {State} state
 * @param {(line: ListLine) => boolean} isWanted
 */
function stateCard(state, isWanted) {
    const wanted = unpackLines(state.lines).filter(isWanted);
    if (wanted.length === 0) return null;
    const active = state.isActive ? make("span", { class: "chip warning" }, "active in all of this report") : null;
    const heading = make("div", { class: "line" }, make("h2", {}, state.name), active, placeLabel(state.place));
    return make("article", { class: "card", "aria-label": state.name }, heading, wanted.map((it) => listLineRow(it)));
}

/**
 * Each limit of a cvar with the profiles that have it, and each state that names the cvar.
 * @param {Cvar} cvar
 */
function limitsOfCvar(cvar) {
    const { profiles, states } = currentPlatform();
    const uses = [...grouped(profiles, limitListOf).values()].flatMap((alike) =>
        limitsOf(alike[0]).filter((line) => line.cvar === cvar).map((line) => ({ line, alike })),
    );
    const limits = firstOf([...grouped(uses, ({ line }) => line.place).values()], MOST_NAMES_SHOWN, (same) => {
        const reached = make("p", { class: "heirs" }, "On ", profileList(same.flatMap(({ alike }) => alike), cvar));
        const { line } = same[0];
        return make("article", { class: "card" }, listLineRow(line, make("span", {}, linked(line.route))), reached);
    });
    return [...limits, ...states.flatMap((state) => stateCard(state, (line) => line.cvar === cvar) ?? [])];
}

/**
 * @param {Profile} profile
 * @returns {Content}
 */
function limitsView(profile) {
    const matches = matcher(here.search);
    const limits = limitsOf(profile).filter((line) => matches(line.cvar.name));
    const states = currentPlatform().states.flatMap(
        (state) => stateCard(state, (line) => matches(`${state.name} ${line.cvar.name}`)) ?? [],
    );
    fill(byId("tally"), `${counted(limits.length, "limit")}, ${counted(states.length, "state")}`);
    const rows = limits.map((line) => limitRow(line, profile));
    const none = emptyNote(here.search ? "No limit matches." : "This profile has no limits.");
    return [
        section("Limits", [rows.length > 0 ? make("div", { class: "card" }, rows) : none]),
        section("States that the game may enter", states),
    ];
}
