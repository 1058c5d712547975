"""The widgets with which a teacher makes a lesson of her own."""
