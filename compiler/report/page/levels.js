// Each group's levels side by side, and the lines that keep the player from changing them on one profile.

const LOCKED_BY_LEVEL = 1;
const LOCKED_BY_LIMITS = 3;
const LOCK_REASONS = [
    "",
    "its level is set above the player's choice",
    "every member is pinned",
    "its limits leave nothing to choose",
];

/**
 * @param {Group} group
 * @param {Profile} profile
 */
function lockOf(group, profile) {
    return readTimeline(group.lock, profile, here.bucket);
}

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function lockingLine(cvar, profile) {
    const winner = winnerOf(explanationOf(cvar, profile));
    return make(
        "div",
        { class: "locking" },
        make("span", {}, cvarLink(cvar), " ", valueChip(cvar, profile)),
        make("span", {}, linked(winner?.route ?? "")),
        placeLabel(winner?.place ?? ""),
    );
}

/**
 * The lines that lock an option or, if it is open, those that pin some of its members.
 * @param {Group} group
 * @param {Profile} profile
 */
function lockingLines(group, profile) {
    const lock = lockOf(group, profile);
    const pinned = group.members.filter((cvar) => pinsMember(explanationOf(cvar, profile)));
    const culprits = lock === LOCKED_BY_LEVEL ? [group.cvar] : pinned;
    const lines = firstOf(culprits, MOST_NAMES_SHOWN, (cvar) => lockingLine(cvar, profile));
    const bound = new Set(lock === LOCKED_BY_LIMITS ? [group.cvar, ...group.members] : []);
    const limits = limitsOf(profile).filter((line) => bound.has(line.cvar)).map((line) => limitRow(line, profile));
    return section(lock ? "Locked by" : "Pinned by", [...limits, ...lines]);
}

/**
 * @param {Group} group
 * @param {Cvar} cvar
 * @param {Profile | undefined} profile
 * @param {number} current
 */
function memberRow(group, cvar, profile, current) {
    const isPinned = profile !== undefined && pinsMember(explanationOf(cvar, profile));
    const cells = group.levels.map(({ entries }, level) => {
        const entry = entries.get(cvar);
        const title = entry ? `${entry.value}\n${entry.place}` : "This level does not list it";
        return make("td", { class: level === current ? "current" : null, title }, breakable(entry?.value ?? "·"));
    });
    return make(
        "tr",
        { class: isPinned ? "pinned" : null },
        make("th", { scope: "row" }, cvarLink(cvar)),
        cells,
        profile ? make("td", { class: "boot" }, valueChip(cvar, profile, isPinned ? "pinned to " : "")) : null,
    );
}

/**
 * With a profile, its level is marked and its values are added.
 * @param {Group} group
 * @param {Cvar[]} members
 * @param {Profile} [profile]
 */
function levelTable(group, members, profile) {
    if (members.length === 0) return null;
    const current = profile ? readTimeline(group.level, profile, here.bucket) - 1 : -1;
    const heads = group.levels.map(({ isCine }, level) =>
        make("th", { scope: "col", class: level === current ? "current" : null }, isCine ? "Cine" : String(level)),
    );
    const last = profile ? make("th", { class: "boot" }, "At boot") : null;
    return make(
        "table",
        { class: "levels" },
        make("thead", {}, make("tr", {}, make("th", {}, "Member"), heads, last)),
        make("tbody", {}, members.map((cvar) => memberRow(group, cvar, profile, current))),
    );
}

/** @param {Group} group */
function groupLink(group) {
    return link(addressOf("cvar", group.cvar.name), { class: "name" }, group.name);
}

/** @param {Group} group */
function lockedProfiles(group) {
    return currentPlatform().profiles.filter((profile) => lockOf(group, profile));
}

/**
 * Null if the search leaves nothing of it.
 * @param {Group} group
 * @param {Profile} profile
 */
function groupCard(group, profile) {
    const matches = matcher(here.search);
    const members = group.members.filter((cvar) => matches(`${cvar.name} ${group.cvar.name}`));
    if (members.length === 0 && !matches(group.cvar.name)) return null;
    const lock = lockOf(group, profile);
    const lockedCount = lockedProfiles(group).length;
    const elsewhere = `locked on ${lockedCount} of ${counted(currentPlatform().profiles.length, "profile")}`;
    const heading = make(
        "div",
        { class: "line" },
        make("h2", {}, groupLink(group)),
        valueChip(group.cvar, profile, group.levels.length > 0 ? "level " : "at "),
        lock ? make("span", { class: "chip warning" }, `Locked: ${LOCK_REASONS[lock]}`) : null,
        lockedCount > 0 ? link(addressOf("cvar", group.cvar.name), { class: "aside" }, elsewhere) : null,
    );
    const [lines, table] = [lockingLines(group, profile), levelTable(group, members, profile)];
    const attributes = { class: lock ? "card locked" : "card", "aria-label": group.name };
    return make("article", attributes, heading, lock ? [lines, table] : [table, lines]);
}

/**
 * @param {Profile} profile
 * @returns {Content}
 */
function levelsView(profile) {
    const { groups } = currentPlatform();
    const cards = groups.flatMap((group) => groupCard(group, profile) ?? []);
    const lockedCount = groups.filter((group) => lockOf(group, profile)).length;
    fill(byId("tally"), `${counted(groups.length, "group")}, ${lockedCount} locked`);
    if (cards.length > 0) return cards;
    if (groups.length === 0) return emptyNote("There are no groups.");
    const typed = here.search.trim();
    return missingNote(`No group or member matches “${typed}”`, namesake("profile", typed) ?? namesake("cvar", typed));
}
