# Kernels as text. Only programs link these objects.

$(BUILD)/tools/listing/%.o: tools/listing/%.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(XS_CFLAGS) -MMD -MP -c $< -o $@

-include $(LISTING_OBJECTS:.o=.d)
