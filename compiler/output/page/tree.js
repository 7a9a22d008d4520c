// The inheritance tree, which chooses the profiles that the other views show.

const MOST_PROFILES_UNFOLDED = 40;

/**
 * The profiles that the reader has opened or closed, by name.
 * @type {Map<string, boolean>}
 */
const openedProfiles = new Map();

/**
 * The items on show, in order. Null is the first: all profiles.
 * @type {(Profile | null)[]}
 */
let treeItems = [];

/**
 * A large tree starts with its lower branches closed.
 * @param {Profile} profile
 */
function isExpanded(profile) {
    const { profiles } = currentPlatform();
    const startsOpen = profiles.length <= MOST_PROFILES_UNFOLDED || profile.depth < 2;
    return choices.profileSearch !== "" || (openedProfiles.get(profile.name) ?? startsOpen);
}

function openWayToChosen() {
    for (let at = profileNamed(choices.profile)?.parent; at; at = at.parent) openedProfiles.set(at.name, true);
}

/** A search keeps the ancestors of what it finds, and looks inside collapsed profiles. */
function listTreeProfiles() {
    const { profiles } = currentPlatform();
    const matches = matcher(choices.profileSearch);
    /** @type {Set<Profile>} */
    const kept = new Set();
    for (const profile of profiles) {
        const { parent } = profile;
        if (!choices.profileSearch) {
            if (!parent || (kept.has(parent) && isExpanded(parent))) kept.add(profile);
        } else if (matches(profile.name)) {
            for (let at = /** @type {Profile | null} */ (profile); at; at = at.parent) kept.add(at);
        }
    }
    return profiles.filter((profile) => kept.has(profile));
}

/** @param {Profile} profile */
function toggleProfile(profile) {
    const chosen = profileNamed(choices.profile);
    openedProfiles.set(profile.name, !isExpanded(profile));
    if (chosen && isWithin(profile, chosen)) chooseProfile(profile);
    else drawTree();
}

/** @param {Profile | null} profile */
function chooseProfile(profile) {
    const explainedProfile = profile && choices.explainedCvar ? profile.name : choices.explainedProfile;
    choose({ profile: profile?.name ?? "", explainedProfile });
    byId("tree").querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Profile | null} profile
 * @param {boolean} isChosen
 */
function treeItem(profile, isChosen) {
    const count = profile ? profile.descendants : currentPlatform().profiles.length;
    const item = make(
        "div",
        {
            id: `profile-${profile?.index ?? "all"}`,
            role: "treeitem",
            title: profile?.name ?? null,
            style: `--depth: ${profile?.depth ?? 0}`,
            "aria-level": (profile?.depth ?? 0) + 1,
            "aria-selected": isChosen,
            "aria-expanded": profile?.descendants ? isExpanded(profile) : null,
        },
        make("span", { class: "twist", "aria-hidden": true }),
        make("span", { class: "name" }, profile?.name ?? "All profiles"),
        profile?.isDefault ? make("span", { class: "mark" }, "default") : null,
        count > 0 ? make("span", { class: "count" }, String(count)) : null,
    );
    item.addEventListener("click", (event) => {
        if (profile?.descendants && event.target === item.firstChild) toggleProfile(profile);
        else chooseProfile(profile);
    });
    return item;
}

function drawTree() {
    const chosen = profileNamed(choices.profile);
    openWayToChosen();
    treeItems = [null, ...listTreeProfiles()];
    fill(byId("tree"), treeItems.map((profile) => treeItem(profile, profile === chosen)));
    byId("tree").setAttribute("aria-activedescendant", `profile-${chosen?.index ?? "all"}`);
}

/** @param {KeyboardEvent} event */
function onTreeKey(event) {
    const chosen = profileNamed(choices.profile);
    const isOpen = chosen !== null && chosen.descendants > 0 && isExpanded(chosen);
    /** @type {Record<string, number>} */
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15, Home: -Infinity, End: Infinity };
    if (Object.hasOwn(steps, event.key)) {
        chooseProfile(treeItems[clamp(treeItems.indexOf(chosen) + steps[event.key], 0, treeItems.length - 1)]);
    } else if (event.key === "ArrowLeft" && chosen) {
        if (isOpen) toggleProfile(chosen);
        else chooseProfile(chosen.parent);
    } else if (event.key === "ArrowRight" && chosen?.descendants) {
        if (isOpen) chooseProfile(treeItems[treeItems.indexOf(chosen) + 1] ?? chosen);
        else toggleProfile(chosen);
    } else if (event.key === "Enter") {
        byId(choices.view).focus();
    } else {
        return;
    }
    event.preventDefault();
}
