// Loaded before any test, so that the models of whoever runs the tests are never asked, nor the advisory service.
delete process.env.PLUMBLINE_CHAT_MODELS;
delete process.env.PLUMBLINE_EMBEDDING_MODEL;
process.env.PLUMBLINE_OSV_URL = 'off';
// Whoever runs the tests may install packages through a mirror, which would hold every package back from the stand-in.
process.env.PLUMBLINE_REGISTRIES_ARE_MIRRORS = '1';
