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
 * @param {Group} group
 * @param {Profile} profile
 */
function pinnedMembers(group, profile) {
    return group.members.filter((cvar) => pinsMember(explanationOf(cvar, profile)));
}

/**
 * The class of each level's column: whether the profile starts at it, or its limits forbid it.
 * @param {Group} group
 * @param {Profile} [profile]
 */
function levelStates(group, profile) {
    const read = (/** @type {Timeline} */ timeline) => (profile ? readTimeline(timeline, profile, here.bucket) : 0);
    return group.levels.map((_, level) => {
        if (level === read(group.level) - 1) return "current";
        return level < read(group.cutBelow) || level >= group.levels.length - read(group.cutAbove) ? "forbidden" : null;
    });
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
 * The lines that lock an option or, if it is open, those that limit its level or pin some of its members.
 * @param {Group} group
 * @param {Profile} profile
 */
function lockingLines(group, profile) {
    const lock = lockOf(group, profile);
    const culprits = lock === LOCKED_BY_LEVEL ? [group.cvar] : pinnedMembers(group, profile);
    const lines = firstOf(culprits, MOST_NAMES_SHOWN, (cvar) => lockingLine(cvar, profile));
    const bound = new Set([group.cvar, ...(lock === LOCKED_BY_LIMITS ? group.members : [])]);
    const limits = limitsOf(profile).filter((line) => bound.has(line.cvar)).map((line) => limitRow(line, profile));
    if (lock) return [section("Locked by", [...limits, ...lines])];
    return [section("Limited by", limits), section("Pinned by", lines)];
}

/**
 * @param {Group} group
 * @param {Cvar} cvar
 * @param {Profile | undefined} profile
 * @param {(string | null)[]} states
 */
function memberRow(group, cvar, profile, states) {
    const isPinned = profile !== undefined && pinsMember(explanationOf(cvar, profile));
    const cells = group.levels.map(({ entries }, level) => {
        const entry = entries.get(cvar);
        const title = entry ? `${entry.value}\n${entry.place}` : "This level does not list it";
        const cell = make("td", { class: states[level], title }, breakable(withoutComment(entry?.value ?? "·")));
        if (here.noun === "finding" && !entry) fill(cell, "not listed").classList.add("gap");
        return cell;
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
    const states = levelStates(group, profile);
    const heads = group.levels.map(({ isCine }, level) => {
        const title = states[level] === "forbidden" ? "A limit keeps the player from this level" : null;
        return make("th", { scope: "col", class: states[level], title }, isCine ? "Cine" : String(level));
    });
    const last = profile ? make("th", { class: "boot" }, "At boot") : null;
    return make(
        "table",
        { class: "levels" },
        make("thead", {}, make("tr", {}, make("th", {}, "Member"), heads, last)),
        make("tbody", {}, members.map((cvar) => memberRow(group, cvar, profile, states))),
    );
}

/** @param {Group} group */
function groupLink(group) {
    return link(addressOf("cvar", group.cvar.name), { class: "name" }, group.name);
}

/** @param {Group} group */
function lockedProfiles(group) {
    return currentPlatform().ownProfiles.filter((profile) => lockOf(group, profile));
}

/**
 * Null if the search leaves nothing of it.
 * @param {Group} group
 * @param {Profile} profile
 */
function groupCard(group, profile) {
    const matches = matcher(here.search);
    const lock = lockOf(group, profile);
    const words = `${group.cvar.name} ${lock ? "locked" : ""}`;
    const pinned = new Set(pinnedMembers(group, profile));
    const members = group.members.filter((it) => matches(`${it.name} ${words} ${pinned.has(it) ? "pinned" : ""}`));
    if (members.length === 0 && !matches(words)) return null;
    const lockedCount = lockedProfiles(group).length;
    const elsewhere = `locked on ${lockedCount} of ${counted(currentPlatform().ownProfiles.length, "profile")}`;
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
    return make("article", attributes, heading, lock ? [...lines, table] : [table, ...lines]);
}

/**
 * @param {string} label
 * @param {HTMLElement[]} links
 */
function summaryLine(label, links) {
    if (links.length === 0) return null;
    return make("p", { class: "notice summary", "aria-label": label }, `${label}: `, separated(links, ", "));
}

/**
 * Which options are locked, limited, or have pinned members. Each link narrows the view to its option.
 * @param {Profile} profile
 */
function lockSummary(profile) {
    const { groups } = currentPlatform();
    const locked = groups.filter((group) => lockOf(group, profile));
    const pinned = groups.filter((group) => !locked.includes(group)).flatMap((group) => {
        const count = pinnedMembers(group, profile).length;
        const label = `${group.name} (${count} of ${group.members.length})`;
        return count > 0 ? [link({ search: `${group.cvar.name} pinned` }, {}, label)] : [];
    });
    const lockedLinks = locked.map((group) => link({ search: `${group.cvar.name} locked` }, {}, group.name));
    const limited = groups
        .filter((group) => !locked.includes(group) && levelStates(group, profile).includes("forbidden"))
        .map((group) => link({ search: group.cvar.name }, {}, group.name));
    return [summaryLine("Locked", lockedLinks), summaryLine("Limited", limited), summaryLine("Pinned members", pinned)];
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
    if (cards.length > 0) return [...lockSummary(profile), ...cards];
    if (groups.length === 0) return emptyNote("There are no groups.");
    const typed = here.search.trim();
    return missingNote(`No group or member matches “${typed}”`, namesake("profile", typed) ?? namesake("cvar", typed));
}
