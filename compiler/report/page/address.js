// Where the reader is. All of it is in the address, so that Back, a reload and a pasted link lead to the same view.

/** An address starts with one of these and its name: #profile=Android_Low, #cvar=r.Fog. With no name, it is a start. */
const NOUNS = ["profile", "cvar", "finding"];

const START = {
    noun: "profile",
    name: "",
    platform: "",
    bucket: "Default",
    view: "values",
    with: "", // Profiles to compare with, one to a line.
    beside: "", // Relatives to compare with.
    differs: "",
    search: "", // Within the view.
    find: "", // Within the list at the side.
    code: "",
    notes: "",
    explain: "", // A cvar.
    on: "", // The profile on which it is explained, if that is not the view's own.
};

/** @typedef {typeof START} Address */

const OPTIONS = /** @type {(keyof Address)[]} */ (Object.keys(START).slice(2));

let here = { ...START };

/**
 * By noun, so that its tab leads back there.
 * @type {Map<string, Address>}
 */
const lastVisits = new Map();

/**
 * How far the view was scrolled, by address.
 * @type {Map<string, number[]>}
 */
const scrollPositions = new Map();

let latestGesture = "";
let addressTimer = 0;

/** @param {Address} address */
function addressText(address) {
    const parts = new URLSearchParams([[address.noun, address.name]]);
    for (const key of OPTIONS.filter((option) => address[option] !== START[option])) {
        address[key].split("\n").forEach((value) => parts.append(key, value));
    }
    return `#${parts}`.replaceAll("%2F", "/").replaceAll("%3A", ":").replaceAll("%40", "@");
}

/**
 * @param {Platform} platform
 * @param {string} noun
 * @returns {Map<string, {name: string}>}
 */
function namesOn(platform, noun) {
    return noun === "cvar" ? platform.cvarsByName : platform.profilesByName;
}

/**
 * Without a platform, an address means the first that has its name.
 * @param {string} text
 */
function parseAddress(text) {
    const parts = new URLSearchParams(text.slice(1));
    const noun = NOUNS.find((key) => parts.has(key)) ?? START.noun;
    const address = { ...START, noun, name: parts.get(noun) ?? "" };
    for (const key of OPTIONS) address[key] = parts.getAll(key).join("\n") || START[key];
    const owner = platforms.find((platform) => namesOn(platform, noun).has(folded(address.name))) ?? platforms[0];
    address.platform = platformNamed(address.platform || owner.name)?.name ?? address.platform;
    address.bucket = report.buckets.find((bucket) => folded(bucket) === folded(address.bucket)) ?? address.bucket;
    return address;
}

function writeAddress() {
    clearTimeout(addressTimer);
    addressTimer = 0;
    history.replaceState(null, "", addressText(here));
}

function rememberVisit() {
    lastVisits.set(here.noun, here);
    const { scrollTop, scrollLeft } = byId("values");
    scrollPositions.set(addressText(here), [scrollTop, scrollLeft, byId("sheet").scrollTop]);
}

/**
 * @param {Partial<Address>} changes
 * @param {string} gesture Steps of one gesture, such as the letters of a search, make one step for Back.
 */
function go(changes, gesture = "") {
    const before = here;
    const next = { ...here, ...changes };
    if (addressText(next) === addressText(here)) return;
    rememberVisit();
    if (gesture && gesture === latestGesture) {
        // Browsers limit how often the address may change.
        addressTimer ||= setTimeout(writeAddress, 150);
    } else {
        if (addressTimer) writeAddress();
        history.pushState(null, "", addressText(next));
    }
    latestGesture = gesture;
    here = next;
    drawPage(before);
}

/** After Back, Forward, or typing in the browser's own bar. */
function followAddress() {
    const before = here;
    clearTimeout(addressTimer);
    addressTimer = 0;
    latestGesture = "";
    if (before.platform) rememberVisit();
    here = parseAddress(location.hash);
    drawPage(before);
    const position = scrollPositions.get(addressText(here));
    if (position) [byId("values").scrollTop, byId("values").scrollLeft, byId("sheet").scrollTop] = position;
}

function currentPlatform() {
    return platforms.find((platform) => platform.name === here.platform) ?? platforms[0];
}

/** @param {string} wanted */
function profileNamed(wanted, platform = currentPlatform()) {
    return platform.profilesByName.get(folded(wanted));
}

/** @param {string} wanted */
function cvarNamed(wanted, platform = currentPlatform()) {
    return platform.cvarsByName.get(folded(wanted));
}

/** The profile whose view this is. */
function currentProfile() {
    if (here.noun !== "profile") return undefined;
    return here.name ? profileNamed(here.name) : currentPlatform().defaultProfile;
}

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function explanationOf(cvar, profile, bucket = here.bucket) {
    return readTimeline(cvar.timeline, profile, bucket);
}
