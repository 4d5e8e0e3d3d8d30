export const rulings = {
  'escape-wait': {
    question: 'How soon after fleeing may a driver try to escape?',
    readings: [
      ['next-turn', 'in the next turn'],
      ['full-turn', 'a whole turn must lie between the flight and the escape'],
    ],
    concerns: ['escape'],
  },
  'fled-may-shoot': {
    question: 'Can a vehicle shoot at an enemy that it has fled from?',
    readings: [
      [false, 'out of contact, neither can shoot'],
      [true, 'it may attack any enemy that has not fled from it'],
    ],
    concerns: ['flee', 'flee-one'],
  },
  modifiers: {
    question: 'Who takes the Speed and Position modifiers in a contest?',
    readings: [
      ['both', 'each driver takes their own'],
      ['actor-only', 'opposing drivers take neither'],
    ],
    concerns: ['flee', 'flee-one', 'pursue', 'position', 'ram', 'escape'],
  },
  'ram-staging': {
    question: "Which successes raise a ram's damage level?",
    readings: [
      ['net', "each 2 more than the target's"],
      ['total', "each 2 of all the rammer's"],
    ],
    concerns: ['ram'],
  },
  'ram-recoil': {
    question: 'Whose Body is the Power of the damage that a rammer takes?',
    readings: [
      ['own-body', "the rammer's"],
      ['target-body', "the target's"],
    ],
    concerns: ['ram'],
  },
  'collision-armor': {
    question: "Does a vehicle's Armor count in rams and crashes?",
    readings: [
      [false, 'it counts only against weapons'],
      [true, "it lowers the vehicle's target number to resist them"],
    ],
    concerns: ['ram', 'attack'],
  },
  'escape-from': {
    question: 'Whom must a driver have fled from, and then beat, to escape?',
    readings: [
      ['all', 'every running enemy'],
      ['one', 'any one of them'],
    ],
    concerns: ['escape', 'flee', 'flee-one'],
  },
  crash: {
    question: 'Is a vehicle that has crashed out of the fight?',
    readings: [
      ['out', 'it is out'],
      ['stopped', 'with boxes and a driver left it stays, at Speed 0, and its crew may still attack'],
    ],
    concerns: ['ram', 'attack'],
  },
} as const;
