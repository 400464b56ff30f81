"""Why a port differs. Whatever is proposed here is stated only once it is confirmed."""
