// Each group's levels side by side, and what keeps the player from changing them on one profile.

const LOCK_REASONS = ["", "its level is set above the player's choice", "every member is pinned"];

/** @typedef {Map<number, {value: string, place: string}>} LevelEntries By row. */

/**
 * @param {number[]} entries
 * @returns {LevelEntries}
 */
function unpackLevel(entries) {
    const byRow = new Map();
    for (let at = 0; at < entries.length; at += 4) {
        const [row, value, file, line] = entries.slice(at, at + 4);
        byRow.set(row, { value: report.texts[value], place: placeText(file, line) });
    }
    return byRow;
}

/**
 * The cvar's value at boot, which opens its explanation.
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @param {string} before
 */
function bootButton(cvar, profile, before) {
    const winner = winnerOf(bootOf(profile).stories[cvar.row]);
    const attributes = { class: "chip", title: `Explain ${cvar.name}`, "data-tag": winner?.setBy ?? null };
    return clickable(make("button", attributes, before + (winner?.value ?? "unset")), () => explain(cvar, profile));
}

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @param {LevelEntries[]} levels
 * @param {number} current
 */
function memberRow(cvar, profile, levels, current) {
    const isPinned = outranksLevels(bootOf(profile).stories[cvar.row]);
    const cells = levels.map((entries, level) => {
        const entry = entries.get(cvar.row);
        const title = entry ? `${entry.value}\n${entry.place}` : "This level does not list it";
        const parts = breakable(entry?.value ?? "·", /(?<=,)/);
        return make("td", { class: level === current ? "current" : null, title }, ...parts);
    });
    return make(
        "tr",
        { class: isPinned ? "pinned" : null },
        make("th", { scope: "row" }, ...breakable(cvar.name)),
        ...cells,
        make("td", { class: "boot" }, bootButton(cvar, profile, isPinned ? "pinned to " : "")),
    );
}

/**
 * @param {Group} group
 * @param {number} index
 * @param {Profile} profile
 */
function groupHeading(group, index, profile) {
    const { cvars, profiles } = currentPlatform();
    const lock = bootOf(profile).locks[index];
    const locked = profiles.filter((other) => bootOf(other).locks[index] > 0).map((other) => other.name);
    const elsewhere = `locked on ${locked.length} of ${counted(profiles.length, "profile")}`;
    return make(
        "div",
        { class: "line" },
        make("h2", {}, group.name),
        bootButton(cvars[group.cvar], profile, group.levels.length > 0 ? "level " : "at "),
        lock > 0 ? make("span", { class: "lock" }, `Locked: ${LOCK_REASONS[lock]}`) : null,
        locked.length > 0 ? make("span", { class: "muted", title: locked.slice(0, 30).join("\n") }, elsewhere) : null,
    );
}

/**
 * Null if the search or the filter leaves nothing of it.
 * @param {Group} group
 * @param {number} index
 * @param {Profile} profile
 */
function groupCard(group, index, profile) {
    const { cvars } = currentPlatform();
    const matches = matcher(choices.search);
    const levels = group.levels.map((level) => unpackLevel(level.entries));
    const current = bootOf(profile).levels[index] - 1;
    const members = group.members.map((row) => cvars[row]).filter((cvar) => matches(`${cvar.name} sg.${group.name}`));
    if (members.length === 0 && !matches(`sg.${group.name}`)) return null;
    const heads = group.levels.map(({ isCine }, level) =>
        make("th", { scope: "col", class: level === current ? "current" : null }, isCine ? "Cine" : String(level)),
    );
    const head = make("tr", {}, make("th", {}, "Member"), ...heads, make("th", { class: "boot" }, "At boot"));
    const body = fill(make("tbody", {}), members.map((cvar) => memberRow(cvar, profile, levels, current)));
    return make(
        "section",
        { class: bootOf(profile).locks[index] > 0 ? "card locked" : "card", "aria-label": group.name },
        groupHeading(group, index, profile),
        members.length > 0 ? make("table", {}, make("thead", {}, head), body) : null,
    );
}

/** Returns the tally. */
function drawLevels() {
    const { groups, profiles } = currentPlatform();
    const profile = profileNamed(choices.profile) ?? profiles.find((item) => item.isDefault) ?? profiles[0];
    const cards = groups.map((group, index) => groupCard(group, index, profile)).filter((card) => card !== null);
    const empty = make("p", { class: "empty" }, groups.length > 0 ? "Nothing matches." : "There are no groups.");
    fill(byId("levels"), cards.length > 0 ? cards : [empty]);
    const locked = bootOf(profile).locks.filter((lock) => lock > 0).length;
    return `${counted(groups.length, "group")} on ${profile.name}, ${locked} locked`;
}
