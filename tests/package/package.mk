# make package-tests   installs from a clone, the tarball and the Debian package, and uses each

.PHONY: package-tests

package-tests:
	@tools/install-packages tests deb package
	@tests/package/run
