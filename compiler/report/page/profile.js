// The view of one profile: where it comes from, and a tab for each thing that it decides.

/**
 * @typedef {object} ProfileTab
 * @property {string} label
 * @property {(profile: Profile, before: Address) => Content} draw
 * @property {(profile: Profile) => number} [count]
 * @property {(platform: Platform) => boolean} [isOffered] Always, if this is absent.
 */

/** @type {Record<string, ProfileTab>} */
const PROFILE_TABS = {
    values: { label: "Values", draw: valuesView },
    levels: { label: "Levels", draw: levelsView },
    textures: { label: "Textures", draw: texturesView, isOffered: (platform) => platform.textures !== undefined },
    limits: {
        label: "Limits",
        draw: limitsView,
        isOffered: (platform) => platform.limits.length > 0 || platform.states.length > 0,
    },
    findings: {
        label: "Findings",
        draw: profileFindingsView,
        count: (profile) => findingsOfProfile(profile).filter((finding) => finding.severity !== "note").length,
    },
};

function offeredTabs() {
    return Object.keys(PROFILE_TABS).filter((view) => PROFILE_TABS[view].isOffered?.(currentPlatform()) ?? true);
}

/**
 * The changes that show another tab. A search for cvars is kept where it still means something.
 * @param {string} view
 */
function showingTab(view) {
    const keepsSearch = [here.view, view].every((tab) => ["values", "levels", "limits"].includes(tab));
    return { view, on: "", search: keepsSearch || view === here.view ? here.search : "" };
}

/** @param {Profile} profile */
function profileFindingsView(profile) {
    const found = findingsOfProfile(profile).filter(findingMatcher(here.search));
    fill(byId("tally"), findingTally(found));
    const none = here.search ? "No finding of this profile matches." : "No finding names this profile or its lines.";
    return found.length > 0 ? findingCards(found) : emptyNote(none);
}

/** @param {Profile} profile */
function profileHeading(profile) {
    const [own, ...rules] = runsOf(profile.places, 2).map(([file, line]) => placeText(file, line));
    const chain = ancestorsOf(profile).flatMap((ancestor) => [profileLink(ancestor), " › "]);
    const ruleList = firstOf(rules, 1, (place) => make("span", {}, placeLabel(place)));
    const chosenBy = `Chosen by ${counted(rules.length, "rule")}: `;
    return [
        chain.length > 0 ? make("p", { class: "chain", "aria-label": "Ancestors" }, chain) : null,
        make(
            "div",
            { class: "line" },
            make("h2", {}, breakable(profile.name)),
            profile.isDefault ? make("span", { class: "chip" }, `the default on ${here.platform}`) : null,
            profile.isOnlyParent ? make("span", { class: "chip" }, `only a parent on ${here.platform}`) : null,
            placeLabel(own) ?? make("span", { class: "muted" }, "It has no section."),
        ),
        rules.length > 0 ? make("p", { class: "names muted" }, chosenBy, ruleList) : null,
        profile.doubt ? make("p", { class: "notice" }, report.texts[profile.doubt]) : null,
    ];
}

/** @param {Profile} profile */
function drawProfileTabs(profile) {
    const tabs = offeredTabs().map((view, index) => {
        const count = PROFILE_TABS[view].count?.(profile);
        const badge = count ? make("span", { class: "chip warning" }, String(count)) : null;
        const attributes = { id: `tab-${view}`, "aria-current": view === here.view, "aria-keyshortcuts": index + 1 };
        return link(showingTab(view), attributes, PROFILE_TABS[view].label, badge);
    });
    fill(byId("tabs"), tabs);
}

/** Null if the address names a profile's view that exists. */
function missingProfileView() {
    if (!currentProfile()) return missingName("profile", here.name);
    return missingChoice("view", Object.keys(PROFILE_TABS)) ?? missingChoice("beside", Object.keys(RELATIVES));
}

/**
 * @param {Profile} profile
 * @param {Address} before
 */
function profileView(profile, before) {
    fill(byId("heading"), profileHeading(profile));
    drawProfileTabs(profile);
    return PROFILE_TABS[here.view].draw(profile, before);
}
