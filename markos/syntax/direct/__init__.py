"""The bundled Stanza networks, called without Stanza's pipeline, whose bookkeeping costs more than they do."""
