// What the reader has chosen. It is kept in the address, so that it outlasts a reload of a newer report.

const VIEWS = ["values", "levels", "findings"];

const INITIAL_CHOICES = {
    view: "values",
    platform: report.platforms[0].name,
    bucket: "Default",
    profile: "",
    profileSearch: "",
    search: "",
    differs: "",
    notes: "",
    theme: "",
    explainedCvar: "",
    explainedProfile: "",
};

const choices = { ...INITIAL_CHOICES };
const CHOICE_KEYS = /** @type {(keyof typeof choices)[]} */ (Object.keys(choices));

/** @type {Platform | null} */
let unpackedPlatform = null;

function readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    for (const key of CHOICE_KEYS) choices[key] = given.get(key) ?? INITIAL_CHOICES[key];
    if (!VIEWS.includes(choices.view)) choices.view = INITIAL_CHOICES.view;
    if (!report.buckets.includes(choices.bucket)) choices.bucket = INITIAL_CHOICES.bucket;
    if (!report.platforms.some((item) => item.name === choices.platform)) choices.platform = INITIAL_CHOICES.platform;
}

let addressTimer = 0;

/** Waits a moment, because browsers limit how often the address may change. */
function writeAddress() {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
        const changed = CHOICE_KEYS.filter((key) => choices[key] !== INITIAL_CHOICES[key]);
        history.replaceState(null, "", `#${new URLSearchParams(changed.map((key) => [key, choices[key]]))}`);
    }, 200);
}

/** @param {Partial<typeof choices>} changes */
function choose(changes) {
    Object.assign(choices, changes);
    writeAddress();
    drawPage();
}

function currentPlatform() {
    if (unpackedPlatform?.name !== choices.platform || unpackedPlatform.bucket !== choices.bucket) {
        const packed = report.platforms.find((item) => item.name === choices.platform);
        unpackedPlatform = unpackPlatform(packed ?? report.platforms[0], choices.bucket);
    }
    return unpackedPlatform;
}

/** @param {string} wanted */
function profileNamed(wanted) {
    return currentPlatform().profiles.find((profile) => profile.name === wanted) ?? null;
}

/** @param {Profile} profile */
function bootOf(profile) {
    return currentPlatform().boots[profile.index];
}

/**
 * @param {Profile} ancestor
 * @param {Profile} profile
 */
function isWithin(ancestor, profile) {
    return profile.index >= ancestor.index && profile.index <= ancestor.index + ancestor.descendants;
}

/** Those that the search finds, narrowed to the chosen one with its ancestors and descendants. */
function shownProfiles() {
    const chosen = profileNamed(choices.profile);
    const matches = matcher(choices.profileSearch);
    return currentPlatform().profiles.filter(
        (profile) => matches(profile.name) && (!chosen || isWithin(chosen, profile) || isWithin(profile, chosen)),
    );
}
