// Invented records with JSONPlaceholder's fields and counts. Each follows from its id alone.

const PEOPLE = [
  ["Minji Seo", "Maple Falls", "Paper Crane Press"],
  ["Omar Hadley", "Port Lantern", "Lighthouse Tools"],
  ["Lucia Ferro", "Cedar Hollow", "Olive Branch Foods"],
  ["Junho Baek", "Stonebridge", "Blue Kite Games"],
  ["Priya Raman", "Willow Bay", "Monsoon Maps"],
  ["Tomas Lindqvist", "North Fen", "Birch and Bolt"],
  ["Amara Okoye", "Sunmeadow", "Bright Loom"],
  ["Haruto Mino", "Pine Harbor", "Quiet Clockworks"],
  ["Elise Marchand", "Old Orchard", "Morning Oven"],
  ["Noah Whitlock", "Copper Hill", "Tin Roof Audio"],
];
const VERBS = ["plan", "paint", "repair", "tidy", "measure", "sketch", "visit", "photograph", "describe", "decorate", "clean"];
const ADJECTIVES = ["old", "quiet", "sunny", "little", "crowded", "new", "hidden"];
const PLACES = ["garden", "kitchen", "library", "balcony", "workshop", "attic", "studio", "bakery", "cabin", "garage", "porch", "office", "market"];
const SENTENCES = [
  "It took longer than we had planned.",
  "The first step was the hardest.",
  "A neighbour stopped by to help.",
  "We made a list and lost it by noon.",
  "Next time we will start earlier.",
  "The rain held off until evening.",
  "Everything fitted in the end.",
];

// The lists' lengths share no factor, so a thousand ids pass before a phrase repeats.
const nth = (list, id) => list[(id - 1) % list.length];
const place = (id) => `the ${nth(ADJECTIVES, id)} ${nth(PLACES, id)}`;
const chore = (id) => `${nth(VERBS, id)} ${place(id)}`;
const paragraph = (id) => `${nth(SENTENCES, id)}\n${nth(SENTENCES, id + 3)}`;
const usernameOf = (id) => nth(PEOPLE, id)[0].split(" ")[0];
const emailOf = (id) => `${usernameOf(id).toLowerCase()}@example.com`;

/** @param {number} id */
function makeUser(id) {
  const [name, city, company] = nth(PEOPLE, id);
  return {
    id,
    name,
    username: usernameOf(id),
    email: emailOf(id),
    address: {
      street: `${id * 7} Station Road`,
      suite: `Apt. ${100 + id}`,
      city,
      zipcode: `${10000 + id * 1111}`,
      geo: { lat: (id * 6.25 - 20).toFixed(4), lng: (id * 21.5 - 90).toFixed(4) },
    },
    phone: `555-01${10 + id}`,
    website: `${usernameOf(id).toLowerCase()}.example`,
    company: { name: company, catchPhrase: `Made with care in ${city}`, bs: chore(id) },
  };
}

/** @param {number} id */
function makePhoto(id) {
  const url = (size) => `https://example.test/photos/${size}/${id}.png`;
  return { albumId: Math.ceil(id / 50), id, title: place(id), url: url(600), thumbnailUrl: url(150) };
}

/** @type {Record<string, { count: number, make: (id: number) => object }>} */
exports.RESOURCES = {
  __proto__: null,
  users: { count: 10, make: makeUser },
  posts: {
    count: 100,
    make: (id) => ({ userId: Math.ceil(id / 10), id, title: `how to ${chore(id)}`, body: paragraph(id) }),
  },
  comments: {
    count: 500,
    make: (id) => ({ postId: Math.ceil(id / 5), id, name: `about ${place(id)}`, email: emailOf(id), body: paragraph(id + 1) }),
  },
  todos: {
    count: 200,
    make: (id) => ({ userId: Math.ceil(id / 20), id, title: chore(id), completed: id % 4 === 0 || id % 7 === 0 }),
  },
  albums: { count: 100, make: (id) => ({ userId: Math.ceil(id / 10), id, title: `a day at ${place(id)}` }) },
  photos: { count: 5000, make: makePhoto },
};
