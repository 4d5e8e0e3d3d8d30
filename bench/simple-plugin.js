// The kind of plugin that a designer writes first.
export default {
  name: 'ram-first',
  choose({ options }) {
    return options.find((option) => option.action === 'ram') ?? options[0];
  },
};
