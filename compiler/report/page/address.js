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
 * By address, for Back and Forward.
 * @type {Map<string, Place>}
 */
const pastPlaces = new Map();

let latestGesture = "";
/** Where the reader was before that gesture. */
let gestureStart = here;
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
    const holders = platforms.filter((platform) => namesOn(platform, noun).has(folded(address.name)));
    const owner = holders.find((it) => !profileNamed(address.name, it)?.isOnlyParent) ?? holders[0] ?? platforms[0];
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
    pastPlaces.set(addressText(here), presentPlace());
}

/** The next search is a step of its own for Back. */
function endGesture() {
    if (addressTimer) writeAddress();
    latestGesture = "";
}

/**
 * To choose a profile that is being compared swaps the two.
 * @param {Address} from
 * @param {string} chosen
 */
function comparisonAfter(from, chosen) {
    const left = from.name || currentPlatform().defaultProfile.name;
    return from.with.split("\n").map((other) => (other && folded(other) === folded(chosen) ? left : other)).join("\n");
}

/**
 * @param {Partial<Address>} changes
 * @param {string} gesture Steps of one gesture, such as the letters of a search, make one step for Back.
 */
function go(changes, gesture = "") {
    const before = here;
    const continues = gesture !== "" && gesture === latestGesture;
    const next = { ...here, ...changes };
    const choosesProfile = next.noun === "profile" && changes.name !== undefined && changes.with === undefined;
    if (choosesProfile) next.with = comparisonAfter(continues ? gestureStart : here, next.name);
    if (addressText(next) === addressText(here)) return;
    rememberVisit();
    if (continues) {
        // Browsers limit how often the address may change.
        addressTimer ||= setTimeout(writeAddress, 150);
    } else {
        endGesture();
        history.pushState(null, "", addressText(next));
        gestureStart = here;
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
    drawPage(before, pastPlaces.get(addressText(here)));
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
