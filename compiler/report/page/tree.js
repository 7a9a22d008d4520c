// The inheritance tree, as the entries of the list at the side.

const MOST_PROFILES_UNFOLDED = 40;

/**
 * The profiles that the reader has opened or closed, by name.
 * @type {Map<string, boolean>}
 */
const openedProfiles = new Map();

/**
 * A large tree starts with its lower branches closed.
 * @param {Profile} profile
 */
function isExpanded(profile) {
    const startsOpen = currentPlatform().profiles.length <= MOST_PROFILES_UNFOLDED || profile.depth < 2;
    return openedProfiles.get(profile.name) ?? startsOpen;
}

/** A search lists only what it finds, without the branches between. */
function listedProfiles() {
    const { profiles } = currentPlatform();
    const matches = matcher(here.find);
    if (here.find) return profiles.filter((profile) => matches(profile.name));
    const listed = [];
    for (let index = 0; index < profiles.length; index++) {
        listed.push(profiles[index]);
        if (!isExpanded(profiles[index])) index += profiles[index].descendants;
    }
    return listed;
}

/** @param {Profile} profile */
function toggleProfile(profile) {
    const chosen = currentProfile();
    openedProfiles.set(profile.name, !isExpanded(profile));
    if (chosen && ancestorsOf(chosen).includes(profile)) go({ name: profile.name, on: "" });
    else drawList();
}

/** @param {Profile} profile */
function profileRow(profile) {
    const hasBranch = profile.descendants > 0 && !here.find;
    const isCompared = comparedNames().includes(profile.name);
    const twist = make("span", { class: "twist", "aria-hidden": true });
    const title = `${isCompared ? "Stop comparing" : "Compare"} with ${profile.name}`;
    const comparer = make("span", { class: "compare", title, "aria-current": isCompared }, isCompared ? "−" : "+");
    return make(
        "div",
        {
            style: `--depth: ${here.find ? 0 : profile.depth}`,
            "aria-level": here.find ? 1 : profile.depth + 1,
            "aria-expanded": hasBranch ? isExpanded(profile) : null,
        },
        hasBranch ? clickable(twist, () => toggleProfile(profile)) : twist,
        entryLabel({ name: profile.name, on: "" }, breakable(profile.name)),
        profile.isDefault ? make("span", { class: "count" }, "default") : null,
        hasBranch ? make("span", { class: "count" }, String(profile.descendants)) : null,
        clickable(comparer, () => go(togglingComparison(profile.name))),
    );
}

/** @returns {ListEntry[]} */
function profileEntries() {
    const chosen = currentProfile();
    for (const ancestor of chosen ? ancestorsOf(chosen) : []) openedProfiles.set(ancestor.name, true);
    const compared = new Set(comparedNames());
    return listedProfiles().map((profile) => ({
        changes: { name: profile.name, on: "" },
        isChosen: profile === chosen,
        looks: `${profile.name} ${isExpanded(profile)} ${compared.has(profile.name)}`,
        draw: () => profileRow(profile),
    }));
}

/**
 * Left closes a branch or goes to the parent, and Right opens one or goes to the first child.
 * @param {boolean} goesIn
 */
function stepAcrossTree(goesIn) {
    const chosen = currentProfile();
    if (!chosen || here.find) return;
    if (chosen.descendants > 0 && isExpanded(chosen) !== goesIn) {
        toggleProfile(chosen);
        return;
    }
    const firstChild = chosen.descendants > 0 ? currentPlatform().profiles[chosen.index + 1] : null;
    const next = goesIn ? firstChild : chosen.parent;
    if (next) go({ name: next.name, on: "" }, "list");
}
